"""The rolls that one tap makes again."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from combat.rules.commands.checks import Check
from combat.rules.commands.contests import Contest
from combat.rules.engine.fields import read
from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.recent_roll import RecentRoll
from combat.rules.engine.seen import AnySeen
from combat.rules.fudge.ladder import FAIR
from combat.rules.refusal import Refusal
from combat.rules.value import Value
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, command

MOST_BESIDE_THE_SCENE = 2


class Repeat(Value):
    label: str
    chance: Fraction | None
    roll: Payload


class RecentRolls(Partial):
    template = "table/recent_rolls.html"
    repeats: tuple[Repeat, ...]


def _label(seen: AnyPerception, one: AnySeen, roll: RecentRoll) -> str:
    roller = f"{one.name}: " if len(seen.controlled) > 1 else ""
    if not roll.against:
        is_usual = roll.difficulty == seen.game.ruleset.ladder.word(FAIR)
        return roller + roll.trait + ("" if is_usual else f" against {roll.difficulty}")
    if roll.everyone or len(roll.targets) > 1:
        whose = "everyone" if roll.everyone else f"{len(roll.targets)} others"
        return f"{roller}{roll.trait} against {whose}"
    return f"{roller}{roll.trait} against {seen.combatants[roll.targets[0]].name}"


def _repeat(seen: AnyPerception, one: AnySeen, roll: RecentRoll) -> Repeat | None:
    """None if it would be refused now, or would no longer be the same roll."""
    if one.sheet is None or roll.is_listed != (roll.trait in one.sheet.listed_traits()):
        return None
    kind = seen.game.command_named[Contest.do if roll.against else Check.do]
    terms = roll.terms | {"who": one.id}
    try:
        odds = seen.foretell(read(kind, terms)).odds
    except Refusal:
        return None
    label = _label(seen, one, roll) + (f", for {terms['track']}" if "track" in terms else "")
    return Repeat(label, odds[0].chance if odds else None, command(kind, **terms))


def own_rolls(seen: AnyPerception, one: AnySeen) -> Iterator[RecentRoll]:
    """Those that were made from this side of the GM's screen."""
    return (roll for roll in one.recent_rolls if roll.by_gm == seen.viewer.is_gm)


def repeats_of(seen: AnyPerception, one: AnySeen) -> tuple[Repeat, ...]:
    """Its opposed rolls, which its traits' own buttons cannot make."""
    rolls = (roll for roll in own_rolls(seen, one) if roll.against)
    return tuple(filter(None, (_repeat(seen, one, roll) for roll in rolls)))


def _is_at_hand(seen: AnyPerception, roll: RecentRoll) -> bool:
    """A fight has room only for an opposed roll of this round or the last."""
    if not seen.is_fight:
        return True
    since = None if roll.fought_at is None else seen.clock - roll.fought_at
    return bool(roll.against) and since is not None and since <= seen.game.ruleset.round_seconds


def recent_rolls(seen: AnyPerception) -> RecentRolls | None:
    if seen.is_backstage:
        return None
    rolls = [
        (one, roll)
        for one in seen.controlled
        if one.recent_rolls and not one.is_dead
        for roll in own_rolls(seen, one)
        if _is_at_hand(seen, roll)
    ]
    latest_first = sorted(enumerate(rolls), key=lambda each: -each[1][1].number)
    offered = ((place, repeat) for place, pair in latest_first if (repeat := _repeat(seen, *pair)))
    shown = dict(islice(offered, MOST_BESIDE_THE_SCENE))
    return RecentRolls(tuple(shown[place] for place in sorted(shown))) if shown else None
