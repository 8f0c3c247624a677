"""What stands in the way on a floor, with its doors as they are now.

A line that so much as touches a barrier is stopped by it, so nothing slips through a corner.
"""

import math
from dataclasses import replace

import numpy as np
import shapely

from combat.rules.engine.scene import Door, Point, Scene
from combat.rules.memo import memoized, shared_by_rows
from combat.rules.scenes.geometry.layout import Barrier as Barrier  # noqa: PLC0414
from combat.rules.scenes.geometry.layout import Layout, layout_of
from combat.rules.scenes.geometry.precision import Indices, Mask, cross, distances, dot

Box = tuple[float, float, float, float]  # left, top, right, bottom

_TOUCHING = 1e-9
_ON_A_WALL = 1e-6
_STEP_OFF = (1.7e-5, 1.1e-5)  # a slope that no wall is likely to have
_SHORT_BY = 0.05


class Barriers:
    """Its masks are indexed as `layout.barriers`, `layout.segments` and `tree` are."""

    def __init__(self, layouts: tuple[Layout], doors: tuple[Door, ...]) -> None:
        (self.layout,) = layouts
        self.tree, kinds = self.layout.tree, self.layout.kinds
        self.stands: Mask = np.ones(len(kinds), dtype=bool)  # all but the open doors
        self.stands[self.layout.indices_of([one.id for one in doors if one.state == "open"])] = 0
        self.blocks_moves: Mask = self.stands & (kinds != "low")
        self.blocks_sight: Mask = self.blocks_moves & (kinds != "window")
        self.is_secret: Mask = self.stands & (kinds == "secret")
        self.is_secret[self.layout.indices_of([one.id for one in doors if one.is_found])] = False

    def __len__(self) -> int:
        return len(self.stands)

    def __getitem__(self, index: int) -> Barrier:
        one = self.layout.barriers[index]
        is_found = one.kind == "secret" and not self.is_secret[index]
        return replace(one, name="a door") if is_found else one


_barriers = shared_by_rows(Barriers)


@memoized
def barriers(floor: Scene) -> Barriers:
    return _barriers((layout_of(floor),), floor.doors)


@memoized
def has_barriers(floor: Scene) -> bool:
    return bool(floor.walls) or any(one.kind != "scenery" for one in floor.obstacles)


def standpoint(floor: Scene, at: Point) -> Point:
    """Where a token counts as standing.

    One that is right on a wall is a hair to the right of it or below it, and so on one side only.
    """
    (x, y), (right, down) = at, _STEP_OFF
    if not (0 < x < floor.width and 0 < y < floor.height):
        x = min(max(x, 3 * right), floor.width - 3 * right)
        y = min(max(y, 3 * down), floor.height - 3 * down)
    layout = layout_of(floor)
    known = layout.cache("standpoints", 2000)
    if (spot := known.get((x, y))) is None:
        near = layout.segments[
            layout.tree.query(shapely.box(x - 1e-4, y - 1e-4, x + 1e-4, y + 1e-4))
        ]
        tries = [(x, y), (x + right, y + down), (x + down, y + right), (x - down, y + right)]
        free = (one for one in tries if (distances(np.array(one), near) > _ON_A_WALL).all())
        spot = known[x, y] = next(free, tries[1]) if len(near) else (x, y)
    return spot[0], spot[1]


def _on_line(floor: Scene, a: Point, b: Point) -> Indices:
    """Open doors too, so that the answer holds for as long as the layout does."""
    layout, ends = layout_of(floor), sorted([standpoint(floor, a), standpoint(floor, b)])
    known = layout.cache("lines", 4000)
    found: Indices | None = known.get(key := tuple(ends))
    if found is None:
        found = known[key] = _touching(layout, *ends)
    return found


def _touching(layout: Layout, a: Point, b: Point) -> Indices:
    """Neither end may be on a barrier."""
    if a == b:
        return np.zeros(0, dtype=np.intp)
    size = math.dist(a, b)
    x, y = (b[0] - a[0]) / size, (b[1] - a[1]) / size
    off = layout.xs * y - layout.ys * x - (a[0] * y - a[1] * x)
    off[np.abs(off) <= _TOUCHING] = 0
    found = np.flatnonzero(off[0] * off[1] <= 0)
    far = layout.xs[:, found] * x + layout.ys[:, found] * y - (a[0] * x + a[1] * y)
    drop = off[0, found] - off[1, found]
    meets_at = far[0] + (far[1] - far[0]) * off[0, found] / np.where(drop, drop, 1)
    is_met: Mask = (meets_at >= 0) & (meets_at <= size)
    return found[is_met]


def is_line_clear(floor: Scene, a: Point, b: Point) -> bool:
    """Whether one can see from here to there, however far it is."""
    return not (has_barriers(floor) and barriers(floor).blocks_sight[_on_line(floor, a, b)].any())


def is_way_clear(floor: Scene, a: Point, b: Point) -> bool:
    """Whether one can walk straight from here to there."""
    return not (has_barriers(floor) and barriers(floor).blocks_moves[_on_line(floor, a, b)].any())


def _met(floor: Scene, a: Point, b: Point, among: Mask) -> list[tuple[float, int]]:
    """Each barrier on a line, with the share of the line that comes before it, nearest first."""
    found = _on_line(floor, a, b)
    if not len(found := found[among[found]]):
        return []
    start = np.array(standpoint(floor, a))
    line, ends = np.array(standpoint(floor, b)) - start, layout_of(floor).segments[found] - start
    along = ends[:, 1] - ends[:, 0]
    is_in_line = np.abs(turn := cross(line, along)) < _TOUCHING
    shares = np.where(
        is_in_line,
        dot(ends, line).min(axis=1) / dot(line, line),
        cross(ends[:, 0], along) / np.where(is_in_line, 1, turn),
    )
    return sorted(zip(np.clip(shares, 0, 1).round(9).tolist(), found.tolist(), strict=True))


def crossings(floor: Scene, a: Point, b: Point) -> list[tuple[Barrier, Point]]:
    """Every barrier on a line but open doors, and where the line meets it, from `a` onwards."""
    if not has_barriers(floor):
        return []
    every = barriers(floor)
    return [(every[index], _along(a, b, share)) for share, index in _met(floor, a, b, every.stands)]


def crossed(floor: Scene, a: Point, b: Point) -> list[Barrier]:
    return [barrier for barrier, _ in crossings(floor, a, b)]


def blocking_moves(floor: Scene, box: Box) -> list[Barrier]:
    """Those whose bounds reach into the box."""
    if not has_barriers(floor):
        return []
    every = barriers(floor)
    found = np.sort(every.tree.query(shapely.box(*box)))
    return [every[index] for index in found[every.blocks_moves[found]].tolist()]


def is_by_a_wall(floor: Scene, at: Point, within: float) -> bool:
    """Whether anything that blocks moves comes that near."""
    if not has_barriers(floor):
        return False
    every = barriers(floor)
    return bool(every.blocks_moves[every.tree.query(shapely.Point(at), "dwithin", within)].any())


def stop_short(floor: Scene, a: Point, b: Point) -> Point:
    """Where something that is pushed from `a` towards `b` comes to rest."""
    if is_way_clear(floor, a, b):
        return b
    share = _met(floor, a, b, barriers(floor).blocks_moves)[0][0]
    # At a glancing angle, rounding could still carry it through.
    for short_by in (_SHORT_BY, 10 * _SHORT_BY):
        x, y = _along(a, b, max(0, share - short_by / math.dist(a, b)))
        if is_way_clear(floor, a, stop := (round(x, 3), round(y, 3))):
            return stop
    return a


def _along(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
