"""What both games' advice for a turn has in common: whom to go for, getting there, and waiting."""

from combat.rules.engine.scene import Point, Wall
from combat.rules.engine.sides import enemies
from combat.rules.engine.state import C, F, S, State
from combat.rules.scenes.approach import approach
from combat.rules.scenes.mat import distance
from combat.rules.scenes.terrain import Terrain
from combat.rules.value import Value


class MoveCloser(Value):
    """The best thing is to move towards someone."""

    towards: str  # their name
    to: Point
    is_blocked: bool = False  # the line to them


class OpenDoor(Value):
    """The best thing is to open a door, on the way to someone."""

    towards: str
    wall: str


class Wait(Value):
    """Nothing is worth doing."""

    reason: str


def is_held_still(state: State[C, F, S], one: C) -> bool:
    return bool(one.seat and state.floor and state.floor.is_locked)


def step_towards(
    state: State[C, F, S],
    one: C,
    target: C,
    terrain: Terrain | None,
    *,
    within: float,
    pace: float,
    size: float,
) -> MoveCloser | OpenDoor | None:
    """None if there is no need or no way, or while moves are locked."""
    if is_held_still(state, one):
        return None
    if terrain is None or target.at is None:
        to = pace and approach(state, one, target, within=within, pace=pace, size=size)
        if not (to and (floor := state.floor)):
            return None
        x, y = min(round(to[0], 2), floor.width), min(round(to[1], 2), floor.height)
        return MoveCloser(target.name, (x, y))  # rounding up could have left the floor
    step = terrain.step(target.at, within, pace)
    if isinstance(step, Wall):
        return OpenDoor(target.name, terrain.id_of(step))
    return step and MoveCloser(target.name, step, terrain.cover(target.at).is_blocked)


def enemies_in_order(state: State[C, F, S], one: C, last: str, terrain: Terrain | None) -> list[C]:
    """The one last attacked, then those in the least cover, the nearest first."""

    def rank(other: C) -> tuple[bool, int, float]:
        cover = terrain.cover(other.at).level if terrain else 0
        return other.id != last, cover, distance(one, other) or 0

    return sorted(enemies(state, one), key=rank)
