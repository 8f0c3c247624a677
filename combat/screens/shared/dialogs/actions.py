"""Rolling a trait, and the GM's asking for a roll."""

from typing import Any

from msgspec.structs import replace

from combat.rules.commands.checks import AskRoll, Check
from combat.rules.engine.fields import fold
from combat.rules.engine.seen import AnySeen
from combat.rules.engine.usual_conditions import AFRAID
from combat.rules.fudge.ladder import FAIR, Ladder
from combat.rules.powers.vocabulary import Vocabulary
from combat.screens.dialog import Builders, Dialog, Request
from combat.screens.field_limits import bounds
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, arguments, command
from combat.screens.shared.choices import Option, combatant_options, trait_options
from combat.screens.shared.dialogs.contest import contest_dialog
from combat.screens.shared.dialogs.dice import dice_dialog
from combat.screens.shared.recent_rolls import Repeat, repeats_of
from combat.screens.shared.tracks.field import TrackField, track_field
from combat.screens.shared.traits import Traits, traits


class RollDialog(Dialog, kw_only=True):
    """A tap on a trait rolls it."""

    template = "table/dialogs/roll.html"
    is_live = True
    one: AnySeen
    traits: Traits | None
    repeats: tuple[Repeat, ...]
    options: Partial | None  # the game's own buttons


class CheckDialog(Dialog, kw_only=True):
    """A roll with all of its options."""

    template = "table/dialogs/check.html"
    is_live = True
    modifier = bounds(Check, "modifier")
    usual_difficulty = FAIR
    one: AnySeen
    trait: str
    asked_difficulty: str | None  # with it, the GM has set the trait too
    traits: tuple[str, ...]
    ladder: Ladder
    track: TrackField | None
    options: Partial | None  # the game's own fields
    may_be_secret: bool
    has_typed_dice: bool

    @property
    def roll(self) -> Payload:
        if self.asked_difficulty is None:
            return command(Check, who=self.one.id)
        terms = {"trait": self.trait, "difficulty": self.asked_difficulty}
        return command(Check, asked=True, who=self.one.id, **terms)


class AskDialog(Dialog, kw_only=True):
    template = "table/dialogs/ask.html"
    ask = command(AskRoll)
    usual_difficulty = FAIR
    combatants: tuple[Option, ...]
    ticked: tuple[str, ...]
    traits: tuple[str, ...]
    unlisted: tuple[str, ...]  # the game's other skills
    ladder: Ladder
    courage: str  # the trait of a fear check, if the game has one
    conditions: tuple[str, ...]
    vocabulary: Vocabulary
    track: TrackField | None

    @property
    def fear_check(self) -> Payload:
        return arguments(AskRoll, trait=self.courage, failure={"condition": AFRAID})

    @staticmethod
    def of(trait: str) -> Payload:
        return arguments(AskRoll, trait=trait)


def roll_dialog(request: Request[Any], options: Partial | None = None) -> RollDialog:
    seen = request.perception
    one = seen.find(request.controlled)
    own = traits(seen, one)
    return RollDialog(
        one=one,
        traits=own and replace(own, offers_options=False),
        repeats=repeats_of(seen, one),
        options=options,
    )


def check_dialog(request: Request[Any], options: Partial | None = None) -> CheckDialog:
    seen, trait = request.perception, request.query.get("trait", "")
    one = seen.find(request.controlled)
    return CheckDialog(
        one=one,
        trait=trait,
        asked_difficulty=request.query.get("difficulty"),
        traits=trait_options(seen.game.ruleset, [one], trait),
        ladder=seen.game.ruleset.ladder,
        track=None if "difficulty" in request.query else track_field(seen),
        options=options,
        may_be_secret=seen.viewer.is_gm,
        has_typed_dice=seen.options.typed_dice,
    )


def ask_dialog(request: Request[Any]) -> AskDialog:
    request.require_gm()
    seen = request.perception
    everyone = seen.combatants.values()
    sheets = [one.sheet for one in everyone if one.sheet]
    listed = {fold(trait) for sheet in sheets for trait in sheet.listed_traits()}
    attributes, names = seen.game.ruleset.attributes, trait_options(seen.game.ruleset, everyone)
    skills = sorted(names[len(attributes) :], key=str.lower)
    return AskDialog(
        combatants=combatant_options(seen),
        ticked=tuple(one.id for one in everyone if one.is_hero and one.is_up),
        traits=(*attributes, *(skill for skill in skills if fold(skill) in listed)),
        unlisted=tuple(skill for skill in skills if fold(skill) not in listed),
        ladder=seen.game.ruleset.ladder,
        courage=seen.game.conditions.courage,
        conditions=tuple(one.name for one in (*seen.game.conditions.usual, *seen.own_conditions)),
        vocabulary=seen.game.types.sheet.vocabulary,
        track=track_field(seen),
    )


DIALOGS: Builders = {
    "roll": roll_dialog,
    "check": check_dialog,
    "contest": contest_dialog,
    "dice": dice_dialog,
    "ask": ask_dialog,
}
