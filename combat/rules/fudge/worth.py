"""Weighing a roll by its exact odds, and remembering the answers, which are slow to get."""

from collections.abc import Callable, Hashable, Mapping
from typing import TypeVar

from combat.rules.fudge.odds import Odds

C = TypeVar("C")
Value = TypeVar("Value")
_MOST_RECALLED = 500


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
