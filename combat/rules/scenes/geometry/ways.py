"""The shortest way round what blocks a move. It looks no further afield than it must."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from combat.rules.engine.scene import Point, Scene
from combat.rules.memo import memoized
from combat.rules.scenes.geometry.barriers import Box, barriers, has_barriers, is_way_clear
from combat.rules.scenes.geometry.known_floor import is_known, known_in, shape_of
from combat.rules.scenes.geometry.layout import layout_of
from combat.rules.scenes.geometry.open_floor import CLEARANCE, OpenFloor, open_floor
from combat.rules.scenes.geometry.precision import Floats, Mask

_SEAM = 0.02  # known floor may have a hairline crack, where two sights of it meet
_BLOCK = 8  # times `close`. Windows are made of whole blocks, so that near searches share one
_FEW_WALLS = 120  # a floor with no more is searched whole, and kept
_OFF_A_WALL = 3 * CLEARANCE
_MOST_KEPT = 4000


class Way(NamedTuple):
    points: tuple[Point, ...]  # the start, each corner, and the end
    length: float

    @classmethod
    def through(cls, *points: Point) -> "Way":
        return cls(points, sum(math.dist(*leg) for leg in pairwise(points)))

    def up_to(self, far: float) -> "Way":
        """Its first part."""
        for number, (start, end) in enumerate(pairwise(self.points), 1):
            if far < (leg := math.dist(start, end)):
                x, y = (a + (b - a) * far / leg for a, b in zip(start, end, strict=True))
                return self.through(*self.points[:number], (x, y))
            far -= leg
        return self


def _box(start: Point, end: Point, margin: float) -> Box:
    (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
    return left - margin, top - margin, right + margin, bottom + margin


@memoized
def _is_all_known(floor: Scene) -> bool:
    unknown = floor.width * floor.height - sum(shape_of(patch).area for patch in floor.known)
    return abs(unknown) < _SEAM**2


@memoized
def _in_the_way(floor: Scene, through_doors: bool) -> Mask:
    every = barriers(floor)
    if not through_doors:
        return every.blocks_moves
    opens = every.layout.is_door & ~every.is_secret
    opens[every.layout.indices_of([one.id for one in floor.doors if one.state == "locked"])] = False
    return every.blocks_moves & ~opens


class _Search(NamedTuple):
    floor: Scene
    close: float
    known_only: bool
    in_the_way: Mask  # of the floor's barriers

    def walls_in(self, box: Box) -> Floats:
        layout = layout_of(self.floor)
        found = np.sort(layout.tree.query(shapely.box(*box)))
        return layout.segments[found[self.in_the_way[found]]]

    def brushes_a_wall(self, start: Point, end: Point) -> bool:
        layout = layout_of(self.floor)
        near = layout.tree.query(shapely.box(*_box(start, end, CLEARANCE)))
        near = near[self.in_the_way[near]]
        # Those that lie wholly to one side are quickly ruled out.
        across, down = end[0] - start[0], end[1] - start[1]
        aside = (layout.xs[:, near] - start[0]) * down - (layout.ys[:, near] - start[1]) * across
        room = CLEARANCE * math.hypot(across, down)
        if not len(near := near[(aside.min(axis=0) <= room) & (aside.max(axis=0) >= -room)]):
            return False
        line = shapely.points(start) if start == end else shapely.linestrings((start, end))
        return bool(np.any(shapely.dwithin(layout.lines[near], line, CLEARANCE)))

    def known_in(self, box: Box) -> BaseGeometry:
        return known_in(self.floor, box, self.close, rim=False).buffer(_SEAM, join_style="mitre")

    @property
    def whole(self) -> Box:
        """With a hair to spare, since a token may stand on the very edge."""
        edge = CLEARANCE / 2
        return -edge, -edge, self.floor.width + edge, self.floor.height + edge

    def is_straight(self, start: Point, end: Point) -> bool:
        if self.brushes_a_wall(start, end):
            return False
        if not self.known_only:
            return True
        return self.known_in(_box(start, end, self.close)).covers(shapely.LineString((start, end)))

    def window(self, start: Point, end: Point, margin: float) -> Box:
        floor, block = self.floor, _BLOCK * self.close
        if not self.known_only and len(floor.walls) + len(floor.obstacles) <= _FEW_WALLS:
            return self.whole
        left, top, right, bottom = (side / block for side in _box(start, end, margin))
        if (right - left) * (bottom - top) * block**2 > floor.width * floor.height / 2:
            return self.whole
        return (
            max(math.floor(left) * block, self.whole[0]),
            max(math.floor(top) * block, self.whole[1]),
            min(math.ceil(right) * block, self.whole[2]),
            min(math.ceil(bottom) * block, self.whole[3]),
        )

    def open_floor(self, window: Box) -> OpenFloor:
        area: BaseGeometry = shapely.box(*window)
        walls = self.walls_in(_box(window[:2], window[2:], CLEARANCE))
        if self.known_only:
            area = area.intersection(self.known_in(window))
            shapely.prepare(area)
            if len(walls):
                walls = walls[shapely.dwithin(area, shapely.linestrings(walls), 2 * CLEARANCE)]
        return open_floor(area.wkb, walls.tobytes())

    def is_shut_in(self, shape: shapely.Polygon, window: Box) -> bool:
        """Whether no wider window could show more of it."""
        sides = zip(shape.bounds, window, self.whole, strict=True)
        return all(edge == last or abs(side - edge) > CLEARANCE / 2 for side, edge, last in sides)

    def is_either_shut_in(self, start: Point, end: Point) -> bool:
        """A look round each of two far places, which spares a search of all that lies between."""
        for at, other in (end, start), (start, end):
            window = self.window(at, at, _BLOCK * self.close / 2)
            space = self.open_floor(window).space_at(at)
            if space is None or (
                self.is_shut_in(space.shape, window)
                and not space.shape.intersects(shapely.Point(other))
            ):
                return True
        return False

    def between(self, start: Point, end: Point, longest: float) -> Way | None:
        if self.is_straight(start, end):
            return Way.through(start, end)
        if (apart := math.dist(start, end)) > longest:
            return None
        if apart > _BLOCK * self.close and self.is_either_shut_in(start, end):
            return None

        def strays(length: float) -> float:
            """How far from the straight line a way of that length can go."""
            return math.sqrt(max(length**2 - apart**2, 0)) / 2

        margin, found, may_hurry = max(self.close, apart / 4), None, longest == math.inf
        while True:
            margin = min(margin, strays(longest))
            window = self.window(start, end, margin)
            ground = self.open_floor(window)
            here, there = ground.space_at(start), ground.space_at(end)
            if here is None or there is None:
                return None
            if here is there and (searched := here.shortest(start, end, longest, may_hurry)):
                found = Way.through(*searched.points)
                if searched.is_hurried:
                    return found
                longest = min(longest, found.length + CLEARANCE)
            needed = self.window(start, end, strays(longest)) if longest < math.inf else self.whole
            if window == needed or margin >= strays(longest):
                return found
            if self.is_shut_in(here.shape, window) or self.is_shut_in(there.shape, window):
                return found
            if here is there and not found and longest == math.inf:
                return None  # a maze, on which the search gave up
            margin = strays(longest) if found else 4 * max(margin, self.close * _BLOCK / 2)

    def steps_off(self, start: Point) -> Iterator[Point]:
        """From a place that touches a wall, to the open floor on the same side of it."""
        for turn in (math.tau * (n + 0.5) / 8 for n in range(8)):
            off = start[0] + _OFF_A_WALL * math.cos(turn), start[1] + _OFF_A_WALL * math.sin(turn)
            if is_way_clear(self.floor, start, off) and not self.brushes_a_wall(off, off):
                yield off

    def shortest(self, start: Point, end: Point, longest: float) -> Way | None:
        if (self.known_only and not is_known(self.floor, end)) or self.brushes_a_wall(end, end):
            return None
        if not self.brushes_a_wall(start, start):
            return self.between(start, end, longest)
        for off in sorted(self.steps_off(start), key=lambda off: math.dist(off, end)):
            if 0 <= off[0] <= self.floor.width and 0 <= off[1] <= self.floor.height:
                found = self.between(off, end, longest)
                return found and Way.through(start, *found.points)
        return None


def way(
    floor: Scene,
    start: Point,
    end: Point,
    close: float,
    known_only: bool = False,
    longest: float = math.inf,
    *,
    through_doors: bool = False,
) -> Way | None:
    """None if there is none, or if it bends and is over `longest`. No way ends on a wall.

    With no `longest`, a way past hundreds of corners may be longer than the shortest.
    With `known_only` it keeps to the floor that the heroes know, and depends on nothing else.
    With `through_doors`, those that are neither locked nor secret count as open.
    """
    known_only = known_only and floor.fog != "off" and not _is_all_known(floor)
    if start == end or not (known_only or has_barriers(floor)):
        return Way.through(start, end)
    search = _Search(floor, close, known_only, _in_the_way(floor, through_doors))
    if known_only:
        return search.shortest(start, end, longest)
    kept = layout_of(floor).cache("ways", _MOST_KEPT)  # a forecast asks for the same few often
    if (key := (start, end, longest, search.whole, floor.doors, through_doors)) not in kept:
        kept[key] = search.shortest(start, end, longest)
    found: Way | None = kept[key]
    return found


def beside_walls(floor: Scene, at: Point) -> Point:
    """The place itself, or for a token that stands on a wall, the nearest that a way can end at."""
    search = _Search(floor, 0, False, _in_the_way(floor, False))
    return next(search.steps_off(at), at) if search.brushes_a_wall(at, at) else at


def stop_on(floor: Scene, whole: Way, far: float, close: float, known_only: bool) -> Point | None:
    """The furthest place on a way that a move so long can end at, as places are rounded."""
    for short in (0, 0.03, close / 4):
        x, y = whole.up_to(max(far - short, 0)).points[-1]
        around = (
            (round(x + across, 2), round(y + down, 2))
            for across in (0, -0.01, 0.01)
            for down in (0, -0.01, 0.01)
        )
        for at in around:
            if not (0 <= at[0] <= floor.width and 0 <= at[1] <= floor.height):
                continue
            found = way(floor, whole.points[0], at, close, known_only, far + 0.02)
            if found and found.length <= far + 0.02:
                return at
    return None
