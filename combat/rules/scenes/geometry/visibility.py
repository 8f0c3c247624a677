"""What can be seen from one spot."""

import math
from collections.abc import Iterable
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
    on_grid,
    tidied,
)

_NIGHT_SIDES = 48
_NEAREST_FIRST = 96


class _Sight(NamedTuple):
    area: Area
    doors: Indices  # those that it may reach. No other door can change it
    shut: bytes


def can_see(floor: Scene, eye: Point, at: Point) -> bool:
    is_near = floor.sight is None or math.dist(eye, at) <= floor.sight + 1e-9
    return is_near and is_line_clear(floor, eye, at)


def seen_among(floor: Scene, eyes: Iterable[Point], places: Iterable[Point]) -> set[Point]:
    """`can_see` for many, where the eyes' areas are wanted anyway. They rule most places out."""
    unseen, seen = list(set(places)), set[Point]()
    if not unseen:
        return seen
    spots = shapely.points(unseen)
    margin = TOLERANCE + (floor.sight or 0) * (1 - math.cos(math.pi / _NIGHT_SIDES))
    tree = shapely.STRtree(spots)
    for eye in eyes:
        near = (unseen[at] for at in tree.query(visible_from(floor, eye), "dwithin", margin))
        seen.update([at for at in near if at not in seen and can_see(floor, eye, at)])
    return seen


def visible_from(floor: Scene, at: Point) -> Area:
    """The same object for as long as nothing changes it. Threads share it: never prepare it."""
    every = barriers(floor)
    known, key = every.layout.cache("sights", 256), (*at, floor.width, floor.height, floor.sight)
    latest: list[_Sight] = known.get(key, [])  # two, since a door is often shut again
    for sight in latest:
        if every.stands[sight.doors].tobytes() == sight.shut:
            return sight.area
    sight = _look(floor, every, np.array(standpoint(floor, at), dtype=float))
    known[key] = [sight, *latest[:1]]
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
    xs, ys = layout.xs - eye[0], layout.ys - eye[1]
    across, down = xs[1] - xs[0], ys[1] - ys[0]
    share = np.clip(-(xs[0] * across + ys[0] * down) / (across**2 + down**2), 0, 1)
    how_far = np.sqrt((xs[0] + share * across) ** 2 + (ys[0] + share * down) ** 2)
    angles = np.arctan2(ys, xs)
    waiting, most = np.flatnonzero(every.blocks_sight), _NEAREST_FIRST
    taken = waiting[:0]
    while True:
        if len(waiting) > most:
            waiting = waiting[np.argpartition(how_far[waiting], most)]
        taken, waiting, most = np.append(taken, waiting[:most]), waiting[most:], most * 4
        view = sweep.view(eye, np.concatenate([horizon, layout.segments[taken]]))
        if len(waiting):
            waiting = waiting[view.may_reach(angles[:, waiting], how_far[waiting])]
        if not len(waiting):
            break
    seen, doors = shapely.Polygon(view.outline(eye)), np.flatnonzero(layout.is_door)
    doors = doors[view.may_reach(angles[:, doors], how_far[doors])]
    # A wall that was split on a slant has a slight kink, which would show where a secret door is.
    return _Sight(tidied(on_grid(seen), TOLERANCE / 2), doors, every.stands[doors].tobytes())
