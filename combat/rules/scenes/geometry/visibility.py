"""What can be seen from one spot."""

import math
from typing import NamedTuple

import numpy as np
import shapely

from combat.rules.engine.scene import Point, Scene
from combat.rules.scenes.geometry import sweep
from combat.rules.scenes.geometry.barriers import Barriers, barriers, is_line_clear, standpoint
from combat.rules.scenes.geometry.precision import (
    TOLERANCE,
    Area,
    Floats,
    Indices,
    distances,
    on_grid,
    tidied,
)

_NIGHT_SIDES = 48
_NEAREST_FIRST = 64


class _Sight(NamedTuple):
    area: Area
    doors: Indices  # those that it reaches. No other door can change it
    shut: bytes


def can_see(floor: Scene, eye: Point, at: Point) -> bool:
    is_near = floor.sight is None or math.dist(eye, at) <= floor.sight + 1e-9
    return is_near and is_line_clear(floor, eye, at)


def visible_from(floor: Scene, at: Point) -> Area:
    """The same object for as long as nothing changes it. Threads share it: never prepare it."""
    every = barriers(floor)
    known, key = every.layout.cache("sights", 256), (*at, floor.width, floor.height, floor.sight)
    sight: _Sight | None = known.get(key)
    if sight is None or every.stands[sight.doors].tobytes() != sight.shut:
        sight = known[key] = _look(floor, every, np.array(standpoint(floor, at), dtype=float))
    return sight.area


def _ring(corners: Floats) -> Floats:
    return np.stack([corners, np.roll(corners, -1, axis=0)], axis=1)


def _horizon(floor: Scene, eye: Floats) -> Floats:
    corners = [(0, 0), (floor.width, 0), (floor.width, floor.height), (0, floor.height)]
    edge = _ring(np.array(corners, dtype=float))
    if floor.sight is None:
        return edge
    angles = np.linspace(0, 2 * np.pi, _NIGHT_SIDES, endpoint=False)
    reach = max(floor.sight, TOLERANCE) * np.column_stack([np.cos(angles), np.sin(angles)])
    return np.concatenate([edge, _ring(eye + reach)])


def _look(floor: Scene, every: Barriers, eye: Floats) -> _Sight:
    """Takes the nearest barriers first, and then only those that reach into what is still seen."""
    layout, horizon = every.layout, _horizon(floor, eye)
    how_far = distances(eye, layout.segments)
    is_taken = np.zeros(len(every), dtype=bool)
    waiting, most = np.flatnonzero(every.blocks_sight), _NEAREST_FIRST
    while True:
        if len(waiting) > most:
            waiting = waiting[np.argpartition(how_far[waiting], most)[:most]]
        is_taken[waiting] = True
        corners = sweep.outline(eye, np.concatenate([horizon, layout.segments[is_taken]]))
        seen = shapely.Polygon(corners)
        reached = every.tree.query(seen, "intersects")
        waiting, most = reached[every.blocks_sight[reached] & ~is_taken[reached]], most * 3
        if not len(waiting):
            break
    doors = np.flatnonzero(layout.is_door)
    shapely.prepare(seen)
    doors = doors[shapely.dwithin(seen, layout.lines[doors], TOLERANCE)]
    # A wall that was split on a slant has a slight kink, which would show where a secret door is.
    return _Sight(tidied(on_grid(seen), TOLERANCE / 2), doors, every.stands[doors].tobytes())
