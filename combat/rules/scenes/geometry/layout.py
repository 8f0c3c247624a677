"""A floor's walls and obstacles as segments in a tree. It outlasts moves and opened doors."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely

from combat.rules.engine.scene import Obstacle, Point, Scene, Wall, WallKind
from combat.rules.memo import memoized, shared_by_rows
from combat.rules.scenes.geometry.precision import (
    TOLERANCE,
    Floats,
    Indices,
    cross,
    distances,
    dot,
    length,
    lines_of,
    overlapping,
    runs,
    snapped,
)

_ROUND_SIDES = 32
_OVERLAP = 1e-10  # of walls that meet, so that float noise leaves no gap
_NAMES = {
    "wall": "a wall",
    "door": "a door",
    "secret": "a wall",
    "window": "a window",
    "low": "a low wall",
}


@dataclass(frozen=True, slots=True)
class Barrier:
    """A wall, or one side of an obstacle. A tall obstacle's sides are of the kind `wall`."""

    start: Point
    end: Point
    kind: WallKind
    name: str  # for the page, and safe to tell a player who sees it
    source: Wall | Obstacle


def corners_of(obstacle: Obstacle) -> Floats:
    if obstacle.shape == "round":
        angles = np.linspace(0, 2 * np.pi, _ROUND_SIDES, endpoint=False)
        shares = (np.column_stack([np.cos(angles), np.sin(angles)]) + 1) / 2
    else:
        shares = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], dtype=float)
    return snapped(shares * (obstacle.width, obstacle.height) + (obstacle.x, obstacle.y))


def _sides(obstacle: Obstacle) -> list[Barrier]:
    corners = [(x, y) for x, y in corners_of(obstacle).tolist()]
    kind: WallKind = "low" if obstacle.kind == "low" else "wall"
    name = obstacle.label or f"a {obstacle.kind} obstacle"
    pairs = zip(corners, [*corners[1:], corners[0]], strict=True)
    return [Barrier(start, end, kind, name, obstacle) for start, end in pairs]


def _near_misses(segments: Floats) -> tuple[Indices, Indices]:
    """Each end that is on or very near another segment, but not at its end, and that segment."""
    # As complex numbers, points sort quickly. Each place and segment is looked at only once.
    places, place_of = np.unique(segments.view(complex).ravel(), return_inverse=True)
    spots, place_of = np.column_stack([places.real, places.imag]), place_of.reshape(-1, 2)
    _, distinct = np.unique(place_of @ (len(places), 1), return_index=True)
    boxes, near = shapely.box(*(spots - TOLERANCE).T, *(spots + TOLERANCE).T), []
    for place, found in overlapping(shapely.STRtree(lines_of(segments[distinct])), boxes):
        other = distinct[found]
        is_near = distances(spots[place], segments[other]) <= TOLERANCE
        is_near &= (place_of[other, 0] != place) & (place_of[other, 1] != place)
        near.append(np.stack([place[is_near], other[is_near]]))
    place, other = np.concatenate(near, axis=1)
    counts = np.bincount(place_of.ravel())
    pair, at = runs((np.cumsum(counts) - counts)[place], counts[place])
    return np.argsort(place_of.ravel())[at], other[pair]


def _joined(segments: Floats) -> Floats:
    """An end that stops a hair short of another wall, or past it, is slid along to meet it."""
    ends, (end, other) = segments.reshape(-1, 2).copy(), _near_misses(segments)
    outward, along = ends[end] - ends[end ^ 1], segments[other, 1] - segments[other, 0]
    is_long = length(outward) > 10 * TOLERANCE
    outward, along = outward / length(outward)[:, None], along / length(along)[:, None]
    sine, ahead = cross(outward, along), segments[other] - ends[end, None]
    is_in_line = np.abs(sine) < 1e-3
    to_meet = np.where(
        is_in_line,
        np.maximum(dot(ahead, outward[:, None]).min(axis=1), 0),
        cross(ahead[:, 0], along) / np.where(is_in_line, 1, sine),
    )
    meets = is_long & (np.abs(to_meet) <= 5 * TOLERANCE)
    slide = np.full(len(ends), -np.inf)
    np.maximum.at(slide, end[meets], to_meet[meets])
    ends[end[meets]] += outward[meets] * (slide[end[meets], None] + _OVERLAP)
    return ends.reshape(-1, 2, 2)


class Layout:
    """Its arrays are indexed alike. Things with no length are left out, and block nothing."""

    def __init__(self, walls: tuple[Wall, ...], obstacles: tuple[Obstacle, ...]) -> None:
        every = [Barrier(one.start, one.end, one.kind, _NAMES[one.kind], one) for one in walls]
        every += [side for one in obstacles if one.kind != "scenery" for side in _sides(one)]
        self.barriers = [
            one
            for one in every
            if abs(one.start[0] - one.end[0]) + abs(one.start[1] - one.end[1]) > 1e-6
        ]
        self.drawn: Floats = np.array(
            [(*one.start, *one.end) for one in self.barriers], dtype=float
        ).reshape(-1, 2, 2)
        self.segments = _joined(self.drawn) if self.barriers else self.drawn
        self.xs, self.ys = np.ascontiguousarray(self.segments.T)  # starts, and then ends
        self.lines = lines_of(self.segments)
        self.tree = shapely.STRtree(self.lines)
        self.kinds = np.array([one.kind for one in self.barriers], dtype=str)
        self.is_wall = np.array([isinstance(one.source, Wall) for one in self.barriers], dtype=bool)
        self.is_door = np.isin(self.kinds, ["door", "secret"])
        self.doors = {
            str(self.barriers[index].source.id): index
            for index in np.flatnonzero(self.is_door).tolist()
        }
        self._caches: dict[str, dict[Any, Any]] = {}

    def indices_of(self, doors: list[str]) -> Indices:
        return np.array([self.doors[one] for one in doors if one in self.doors], dtype=np.intp)

    def cache(self, name: str, most: int) -> dict[Any, Any]:
        """For what follows from this layout. It starts afresh when it is full."""
        if len(kept := self._caches.setdefault(name, {})) >= most:
            kept = self._caches[name] = {}
        return kept


_layout = shared_by_rows(Layout)


@memoized
def layout_of(floor: Scene) -> Layout:
    return _layout(floor.walls, tuple(one for one in floor.obstacles if one.kind != "scenery"))
