"""What a game supplies so that its combatants can play themselves."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from combat.rules.engine.state import C, Combatant, F, S, State
from combat.rules.engine.viewer import Sight, Viewer
from combat.rules.fudge.odds import Odds

Move = dict[str, Any]  # a command, as anyone would send it
Value = TypeVar("Value")
_MOST_RECALLED = 500


@dataclass(frozen=True)
class Side(Viewer):
    """Each side knows of the other only what players know of a foe, so neither has the edge."""

    heroes: bool = True

    def controls(self, combatant: Combatant) -> bool:
        return combatant.is_hero == self.heroes

    def sight(self, combatant: Combatant) -> Sight:
        if self.controls(combatant):
            return Sight.EVERYTHING
        if combatant.hidden:
            return Sight.NOTHING
        return Sight.OUTLINE if combatant.mysterious else Sight.DEFENCES


_HEROES, _FOES = Side("player", heroes=True), Side("player", heroes=False)


def side_of(one: Combatant) -> Side:
    return _HEROES if one.is_hero else _FOES


def enemies(state: State[C, F, S], one: Combatant) -> list[C]:
    """Those standing and in sight. The fallen are left alone."""
    side = one.sheet.side
    return [
        o for o in state.fighters() if o.status == "up" and not o.hidden and o.sheet.side != side
    ]


def sides_standing(state: State[C, F, S]) -> set[str]:
    return {one.sheet.side for one in state.fighters() if one.is_up}


def expected(odds: Odds, worth: Mapping[str, float]) -> float:
    return sum(float(band.chance) * worth.get(band.key, 0) for band in odds.bands)


class Memo(dict[Hashable, Value]):
    """Exact odds are slow, and a forecast asks for the same few again and again."""

    MOST = 20_000

    def keep(self, key: Hashable, value: Value) -> Value:
        if len(self) >= self.MOST:
            self.clear()
        self[key] = value
        return value


def once_each(work_out: Callable[[C], Value]) -> Callable[[C], Value]:
    """For what follows from a combatant alone. Most commands leave most of them as they were."""
    known: dict[int, tuple[C, Value]] = {}  # holding on to each keeps its id its own

    def recall(one: C) -> Value:
        if (found := known.get(id(one))) is None:
            if len(known) >= _MOST_RECALLED:
                known.clear()
            found = known[id(one)] = one, work_out(one)
        return found[1]

    return recall


@dataclass(frozen=True)
class Trial:
    """A ready fight for a newcomer, who plays `hero`."""

    title: str
    blurb: str
    hero: str  # the name of a ready-made sheet
    setup: Sequence[Move]  # the GM's commands, once the hero is at the table
    hint: Callable[[Any, str], str]  # from the state, for one of the visitors' characters


class Autopilot(Generic[C, F, S]):
    """It keeps nothing between commands and rolls no dice, so any process chooses the same."""

    ignores: ClassVar[Sequence[str]]  # told to whoever reads a forecast
    trial: ClassVar[Trial | None] = None

    def waiting_for(self, state: State[C, F, S]) -> Sequence[str]:
        """The combatants who have something to decide before the fight can go on."""
        raise NotImplementedError

    def choose(self, state: State[C, F, S], who: str) -> Move:
        """The next command for one of those."""
        raise NotImplementedError

    def chore(self, state: State[C, F, S]) -> Move | None:
        """The GM's own command that the fight is waiting for, if any."""
        return None


AnyAutopilot = Autopilot[Any, Any, Any]
