"""What no command leaves behind, but a state from a file may hold."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from combat.rules.engine.play import AnyState
from combat.rules.words import quoted

Place = tuple[str | int, ...]  # in the state's documents
Placed = tuple[Place, str]


class Problem(NamedTuple):
    place: Place
    cause: str


def written(place: Place) -> str:
    """Such as `fight.members[2]`."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{quoted(step)[1:-1]}" for step in place)
    return "".join(steps).removeprefix(".")


def each(values: Iterable[str], *place: str | int) -> list[Placed]:
    return [((*place, index), value) for index, value in enumerate(values)]


def strangers(state: AnyState, named: Iterable[Placed]) -> Iterator[Problem]:
    for place, who in named:
        if who not in state.combatants:
            yield Problem(place, f"no combatant has the id {quoted(who)}")


def repeats(placed: Iterable[Placed]) -> Iterator[Problem]:
    first: dict[str, Place] = {}
    for place, value in placed:
        if (other := first.setdefault(value, place)) != place:
            yield Problem(place, f"{quoted(value)} is in two places: here and {written(other)}")


def shared_problems(state: AnyState) -> Iterator[Problem]:
    for index, ask in enumerate(state.setting.asks):
        yield from strangers(state, [(("setting", "asks", index, "who"), ask.who)])
    for field in ("members", "surprised") if state.fight else ():
        named = each(getattr(state.fight, field), "fight", field)
        yield from strangers(state, named)
        yield from repeats(named)
