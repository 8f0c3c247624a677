"""A duel: what everyone sees of it, and the one thing that each side has to do."""

from fractions import Fraction

from combat.rules.deadlands.duellists import Duel, Duellist
from combat.rules.deadlands.duels import DuelRoll, EndDuel
from combat.rules.deadlands.perception.table import Perception
from combat.rules.deadlands.ruleset import LADDER
from combat.rules.value import Value
from combat.rules.words import listed
from combat.screens.fragment import Fragment
from combat.screens.payload import Payload, command
from combat.screens.shared.face import Face, face_of
from combat.screens.shared.prompt import Headline

STAGES = {"stare": "The stare-down", "draw": "The draw"}


class Gunfighter(Value):
    name: str
    face: Face
    result: str  # of this stage's roll, once it is made
    is_steadier: bool


class DueRoll(Value):
    who: str
    label: str
    terms: str
    chance: Fraction | None
    roll: Payload
    is_main: bool  # and not the Marshal's standing in for a player


class DuelPanel(Fragment):
    template = "deadlands/duel.html"
    headline: Headline
    sides: tuple[Gunfighter, ...]
    rolls: tuple[DueRoll, ...]
    call_off: Payload | None


def _gunfighter(seen: Perception, duel: Duel, side: Duellist) -> Gunfighter:
    one = seen.combatants[side.who]
    result = "" if side.result is None else "A bust" if side.is_bust else LADDER.word(side.result)
    return Gunfighter(one.name, face_of(one), result, duel.steadier == one.id)


def _due_roll(seen: Perception, duel: Duel, who: str) -> DueRoll:
    one, other = (seen.combatants[side.who] for side in duel.seen_from(who))
    odds = seen.preview({"do": DuelRoll.do, "who": who, "stage": duel.stage}).odds
    label = f"Stare {other.name} down" if duel.stage == "stare" else "Draw!"
    if seen.viewer.is_gm:
        verb = "stares" if duel.stage == "stare" else "draws"
        label = f"{one.name} {verb}" if seen.plays(one) else f"Roll for {one.name}"
    terms, chance = (odds[0].title, odds[0].chance) if odds else ("", None)
    roll = command(DuelRoll, who=who, stage=duel.stage)
    return DueRoll(who, label, terms, chance, roll, seen.plays(one))


def duel_panel(seen: Perception) -> DuelPanel | None:
    if (duel := seen.duel) is None:
        return None
    waiting = [seen.combatants[side.who] for side in duel.sides if side.result is None]
    due = [_due_roll(seen, duel, one.id) for one in waiting if one.is_controlled]
    own = [roll for roll in due if roll.is_main]
    words = STAGES[duel.stage]
    if not own:
        words += f": waiting for {listed(one.name for one in waiting)}"
    return DuelPanel(
        "duel",
        Headline(words, bool(own)),
        tuple(_gunfighter(seen, duel, side) for side in duel.sides),
        tuple(own[:1] or due),
        command(EndDuel) if seen.viewer.is_gm else None,
    )
