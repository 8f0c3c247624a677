"""An opposed roll, against one or many."""

from typing import Any

from combat.rules.commands.contests import Contest
from combat.rules.engine.recent_roll import RecentRoll
from combat.rules.engine.seen import AnySeen
from combat.rules.engine.sides import opposed_to
from combat.screens.dialog import Dialog, Request
from combat.screens.field_limits import bounds
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, command
from combat.screens.shared.choices import Option, combatant_options, trait_options
from combat.screens.shared.recent_rolls import own_rolls
from combat.screens.shared.tracks.chase_round import chase_round_dialog
from combat.screens.shared.tracks.field import TrackField, track_field

# Until a character has made an opposed roll, the first of each that the table has.
_STEALTH = ("Sneak", "Stealth", "Move Quietly")
_WATCHFULNESS = ("Perception", "Notice", "Awareness")


class WhoRolls(Dialog):
    template = "table/dialogs/who_rolls.html"
    is_live = True
    combatants: tuple[Option, ...]


class ContestDialog(Dialog, kw_only=True):
    template = "table/dialogs/contest.html"
    is_live = True
    modifier = bounds(Contest, "modifier")
    one: AnySeen
    usual: RecentRoll
    traits: tuple[str, ...]
    opponents: tuple[Option, ...]
    other_side: str
    their_traits: tuple[str, ...]
    track: TrackField | None
    options: Partial | None  # the game's own fields
    may_be_secret: bool
    has_typed_dice: bool

    @property
    def roll(self) -> Payload:
        return command(Contest, who=self.one.id)


def _first_of(wanted: tuple[str, ...], traits: tuple[str, ...]) -> str:
    return next((trait for trait in wanted if trait in traits), "")


def contest_dialog(request: Request[Any], options: Partial | None = None) -> Dialog:
    """With no `who`, the GM is first asked who rolls. With `chase`, it is for its next round."""
    seen, ruleset = request.perception, request.perception.game.ruleset
    if not request.query.get("who"):
        request.require_gm()
        return WhoRolls(combatant_options(seen))
    if request.query.get("chase"):
        return chase_round_dialog(request, options)
    one = seen.find(request.controlled)
    traits, theirs = trait_options(ruleset, [one]), trait_options(ruleset, seen.combatants.values())
    side = opposed_to(one.side)
    others = [
        option
        for option in combatant_options(seen)
        if (other := seen.combatants[option[0]]).id != one.id
        and (other.is_in_sight or other.is_controlled)
    ]
    others.sort(key=lambda option: seen.combatants[option[0]].side != side)
    first = RecentRoll(trait=_first_of(_STEALTH, traits), against=_first_of(_WATCHFULNESS, theirs))
    if one.is_foe:  # the sentry
        first = RecentRoll(
            trait=_first_of(_WATCHFULNESS, traits), against=_first_of(_STEALTH, theirs)
        )
    contests = (roll for roll in own_rolls(seen, one) if roll.against)
    return ContestDialog(
        one=one,
        usual=max(contests, key=lambda roll: roll.number, default=first),
        traits=traits,
        opponents=tuple(others),
        other_side="hero" if side == "heroes" else "foe",
        their_traits=theirs,
        track=track_field(seen),
        options=options,
        may_be_secret=seen.viewer.is_gm,
        has_typed_dice=seen.options.typed_dice,
    )
