"""The next round of a chase, which either runner's player or the GM rolls."""

from fractions import Fraction
from typing import Any

from combat.rules.commands.contests import Contest
from combat.rules.engine.fields import read
from combat.rules.engine.perception import AnyPerception
from combat.rules.refusal import Refusal
from combat.rules.tracks.chases import NO_CHASE, round_terms
from combat.screens.dialog import Dialog, Request
from combat.screens.field_limits import bounds
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, command


class ChaseRound(Partial, kw_only=True):
    template = "table/tracks/chase_round.html"
    who: str
    words: str
    traits: str
    label: str
    is_call: bool
    chance: Fraction | None
    note: str
    why_not: str
    roll: Payload


class ChaseRoundDialog(Dialog, kw_only=True):
    template = "table/tracks/chase_round_dialog.html"
    is_live = True
    modifier = bounds(Contest, "modifier")
    title: str
    roll: Payload
    options: Partial | None  # the game's own fields
    has_typed_dice: bool


def chase_round(seen: AnyPerception) -> ChaseRound | None:
    chase = seen.chase
    if chase is None or chase.outcome:
        return None
    both = [seen.combatants[runner.who] for runner in chase.runners]
    ours = sorted((one for one in both if one.is_controlled), key=lambda one: not one.is_hero)
    if not ours:
        return None
    one, is_gm = ours[0], seen.viewer.is_gm
    runner, rival = chase.sides(one.id)
    other, terms = seen.combatants[rival.who], round_terms(chase, one.id)
    try:
        foretold = seen.foretell(read(seen.game.command_named[Contest.do], terms))
        odds, note, why_not = foretold.odds, foretold.note, ""
    except Refusal as refusal:
        odds, note, why_not = (), "", refusal.reason
    verb = "Outrun" if runner is chase.quarry else "Catch"
    return ChaseRound(
        who=one.id,
        words=f"The chase, round {chase.round}",
        traits=f"{runner.trait} against {other.name}'s {rival.trait}.",
        label=f"Roll for {one.name}" if is_gm else f"{verb} {other.name}",
        is_call=not (why_not or is_gm or seen.is_fight),
        chance=odds[0].chance if odds else None,
        note=note,
        why_not=why_not,
        roll=command(Contest, **terms),
    )


def chase_round_dialog(request: Request[Any], options: Partial | None) -> ChaseRoundDialog:
    seen = request.perception
    one, chase = seen.find(request.controlled), seen.chase
    if chase is None or chase.sides(one.id)[0].who != one.id:
        raise Refusal(NO_CHASE)
    return ChaseRoundDialog(
        title=f"{one.name} rolls round {chase.round} of the chase",
        roll=command(Contest, **round_terms(chase, one.id)),
        options=options,
        has_typed_dice=seen.options.typed_dice,
    )
