"""The floor that is left to walk on once the walls are cut out of it, and the search across it."""

import heapq
import math
import threading
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from combat.rules.engine.scene import Point
from combat.rules.memo import cached_property
from combat.rules.scenes.geometry.precision import Floats, Indices, cross, length

# A way keeps this far from a wall. Places are rounded to 0.01, so it closes the gaps that rounding
# leaves between walls, and still lets a token stand at the nearest place beside one.
CLEARANCE = 0.004
MOST_CORNERS = 1200  # that one search turns at, before it gives up
_PATIENCE = 150  # corners, after which a search that may hurry heads more straight for its end
_HURRY = 2  # which makes its way at most this many times as long as the shortest
_NOISE = 1e-6
_FEW = 48  # lines that are quicker to test than to sift first
_WEDGES = 1024
_MOST_RECALLED = 256  # places whose view of the corners is kept
_START, _END = -1, -2


def _unit(vectors: Floats) -> Floats:
    return vectors / np.maximum(length(vectors), _NOISE)[..., None]


def _bearing(vectors: Floats) -> Floats:
    """In wedges."""
    return np.arctan2(vectors[:, 1], vectors[:, 0]) * (_WEDGES / math.tau)


class Found(NamedTuple):
    points: list[Point]
    is_hurried: bool  # and so perhaps not the very shortest


class _Outline(NamedTuple):
    corners: Floats  # those that jut into the floor: a shortest way turns nowhere else
    before: Floats  # from each, the directions of its two edges
    after: Floats
    starts: Floats  # of the edges that are long enough to hide anything
    spans: Floats


class Space:
    """One connected piece of open floor."""

    def __init__(self, shape: shapely.Polygon) -> None:
        self.shape = shape
        self._lock = threading.Lock()  # a prepared shape serves one thread at a time
        self._views: dict[Point | int, list[tuple[int, float]]] = {}

    @cached_property
    def _roomy(self) -> BaseGeometry:
        """A little larger, so that a line along an edge is properly inside: the quick test."""
        roomy = self.shape.buffer(CLEARANCE / 4, join_style="mitre")
        shapely.prepare(roomy)
        return roomy

    @cached_property
    def _outline(self) -> _Outline:
        shape = shapely.orient_polygons(self.shape)
        points, ring = shapely.get_coordinates(shapely.get_rings(shape), return_index=True)
        is_edge = ring[:-1] == ring[1:]
        starts, spans, ring = (
            points[:-1][is_edge],
            np.diff(points, axis=0)[is_edge],
            ring[:-1][is_edge],
        )
        previous, firsts = np.arange(len(ring)) - 1, np.flatnonzero(np.diff(ring, prepend=-1))
        previous[firsts] = np.append(firsts[1:], len(ring)) - 1
        after = _unit(spans)
        before = -after[previous]
        jutting = np.flatnonzero(cross(before, after) > _NOISE)
        # In order of place, so that of two ways of one length the same is always taken.
        jutting = jutting[np.lexsort(np.round(starts[jutting], 4).T)]
        is_long = length(spans) > 4 * CLEARANCE
        return _Outline(
            starts[jutting], before[jutting], after[jutting], starts[is_long], spans[is_long]
        )

    def _out_of_shadow(self, at: Floats, among: Indices) -> Indices:
        """Leaves out most of the corners that are hidden, and none that is not.

        The view is cut into narrow wedges, and each ends at an edge that lies right across it.
        """
        corners, _, _, starts, spans = self._outline
        starts, ends = starts - at, starts + spans - at
        faces_it = cross(starts, ends) > _NOISE
        starts, ends = starts[faces_it], ends[faces_it]
        first, last = np.ceil(_bearing(starts) + _NOISE), np.floor(_bearing(ends) - _NOISE)
        counts = (last - first).astype(np.intp) % _WEDGES
        counts[counts > _WEDGES // 2] = 0  # it lies within one wedge
        edge = np.repeat(np.arange(len(counts)), counts)
        wedge = (
            first.astype(np.intp)[edge] + np.arange(len(edge)) - (counts.cumsum() - counts)[edge]
        )
        depths = np.full(_WEDGES, np.inf)
        np.minimum.at(depths, wedge % _WEDGES, np.maximum(length(starts), length(ends))[edge])
        lines = corners[among] - at
        wedges = np.floor(_bearing(lines)).astype(np.intp) % _WEDGES
        return among.compress(length(lines) <= depths[wedges] + _NOISE)

    def _view(self, source: Point | int) -> list[tuple[int, float]]:
        """The corners that a way could go on to from a place or a corner, each with how far."""
        if (view := self._views.get(source)) is not None:
            return view
        corners, before, after, _, _ = self._outline
        at = corners[source] if isinstance(source, int) else np.array(source, dtype=float)
        towards = _unit(corners - at)
        # A line that points into a corner cannot be part of a way round it.
        grazes = cross(towards, before) * cross(towards, after) > -_NOISE
        if isinstance(source, int):
            grazes &= cross(towards, before[source]) * cross(towards, after[source]) > -_NOISE
            grazes[source] = False
        among = np.flatnonzero(grazes)
        if len(among) > _FEW:
            among = self._out_of_shadow(at, among)
        ends = np.stack(np.broadcast_arrays(at, corners[among]), axis=1)
        among = among[shapely.contains_properly(self._roomy, shapely.linestrings(ends))]
        view = list(zip(among.tolist(), length(corners[among] - at).tolist(), strict=True))
        if isinstance(source, int) or len(self._views) < len(corners) + _MOST_RECALLED:
            self._views[source] = view
        return view

    @cached_property
    def corners(self) -> list[Point]:
        return [(round(x, 4), round(y, 4)) for x, y in self._outline.corners.tolist()]

    def shortest(self, start: Point, end: Point, longest: float, may_hurry: bool) -> Found | None:
        with self._lock:
            if self._roomy.contains_properly(shapely.LineString((start, end))):
                return Found([start, end], is_hurried=False)
            return self._search(start, end, longest, may_hurry)

    def _search(self, start: Point, end: Point, longest: float, may_hurry: bool) -> Found | None:
        """A* over the corners, each of which looks about it only once it is reached."""
        corners, last_legs = self.corners, dict(self._view(end))
        costs, came_from = {_START: 0.0}, {_START: _START}
        waiting, done, haste = [(0.0, _START)], set[int](), 1

        def left(corner: int) -> float:
            return 0 if corner == _END else math.dist(corners[corner], end)

        def in_line(corner: int) -> tuple[float, int]:
            return round(costs[corner] + haste * left(corner), 5), corner

        while waiting and len(done) <= MOST_CORNERS:
            _, here = heapq.heappop(waiting)
            if here == _END:
                turns = []
                while (here := came_from[here]) != _START:
                    turns.append(corners[here])
                return Found([start, *reversed(turns), end], is_hurried=haste > 1)
            if here in done:
                continue
            done.add(here)
            if may_hurry and len(done) == _PATIENCE:
                haste = _HURRY
                waiting = sorted(in_line(corner) for _, corner in waiting)
            is_last = here in last_legs
            onward = (
                [(_END, last_legs[here])]
                if is_last
                else self._view(start if here == _START else here)
            )
            for there, far in onward:
                cost = costs[here] + far
                if cost < costs.get(there, math.inf) - _NOISE and cost + left(there) <= longest:
                    costs[there], came_from[there] = cost, here
                    heapq.heappush(waiting, in_line(there))
        return None


class OpenFloor:
    """Within an area, all that is clear of the walls."""

    def __init__(self, area: BaseGeometry, walls: Floats) -> None:
        if len(walls):
            lines = shapely.MultiLineString(walls.tolist())
            area = area.difference(lines.buffer(CLEARANCE, cap_style="square", join_style="mitre"))
        parts = shapely.get_parts(area)
        self._shapes = parts[shapely.area(parts) > 0]
        self._spaces: dict[int, Space] = {}

    def space_at(self, at: Point) -> Space | None:
        for index in np.flatnonzero(shapely.intersects(self._shapes, shapely.Point(at))).tolist():
            return self._spaces.setdefault(index, Space(self._shapes[index]))
        return None


@lru_cache(maxsize=32)
def open_floor(area: bytes, walls: bytes) -> OpenFloor:
    """Kept by value, so that it outlasts a door that is opened and shut, or a wall drawn far off.

    `area` is well-known binary, and `walls` the bytes of an array of their ends.
    """
    return OpenFloor(shapely.from_wkb(area), np.frombuffer(walls).reshape(-1, 2, 2))
