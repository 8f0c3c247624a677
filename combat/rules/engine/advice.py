"""What both games' advice for a turn has in common: whom to go for, getting there, and waiting."""

from dataclasses import dataclass

from combat.rules.engine.scene import Point
from combat.rules.engine.sides import enemies
from combat.rules.engine.state import C, F, S, State
from combat.rules.scenes.approach import approach
from combat.rules.scenes.mat import distance


@dataclass(frozen=True)
class MoveCloser:
    """The best thing is to move towards someone."""

    towards: str  # their name
    to: Point


@dataclass(frozen=True)
class Wait:
    """Nothing is worth doing."""

    reason: str


def is_held_still(state: State[C, F, S], one: C) -> bool:
    return bool(one.seat and state.floor and state.floor.is_locked)


def step_towards(
    state: State[C, F, S], one: C, target: C, *, within: float, pace: float, size: float
) -> MoveCloser | None:
    """None if the target is that near already or off the floor, or while moves are locked."""
    if is_held_still(state, one):
        return None
    to = approach(state, one, target, within=within, pace=pace, size=size)
    return MoveCloser(target.name, (round(to[0], 2), round(to[1], 2))) if to else None


def enemies_in_order(state: State[C, F, S], one: C, last: str) -> list[C]:
    """The one last attacked, then the nearest."""
    return sorted(enemies(state, one), key=lambda o: (o.id != last, distance(one, o) or 0))
