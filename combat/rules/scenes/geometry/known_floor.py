"""The floor that the heroes know, kept as square patches so that a move changes only a few."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from combat.rules.engine.scene import Patch, Point, Scene
from combat.rules.memo import Rows, memoized, shared_by_rows
from combat.rules.scenes.geometry.barriers import Box
from combat.rules.scenes.geometry.precision import (
    DIGITS,
    GRID,
    NOTHING,
    TOLERANCE,
    Area,
    Mask,
    area_of,
    on_grid,
    only_area,
    polygons_in,
    tidied,
)
from combat.rules.scenes.geometry.rooms import room_at as room_at  # noqa: PLC0414
from combat.rules.scenes.geometry.thinning import thinned

MOST_ACROSS = 24  # patches; on a larger floor they are larger
MOST_CORNERS = 1000  # of one patch
_LONGEST_OUTLINE = 30 * MOST_CORNERS  # characters
_SLIVER = 3 * GRID  # the width of what is only the noise of rounding
_QUICK_CORNERS = 500
_ID = re.compile(r"(\d{1,2}),(\d{1,2}),([1-9]\d{0,3})", re.ASCII)


def rim_width(close: float) -> float:
    """An eighth of close, less what rounding may add."""
    return close / 8 - 2 * TOLERANCE


def _side(floor: Scene, close: float) -> int:
    side = math.ceil(8 * close)
    while max(floor.width, floor.height) > side * MOST_ACROSS:
        side *= 2
    return side


def square_of(patch: Patch) -> Box:
    column, row, side = map(int, patch.id.split(","))
    return column * side, row * side, (column + 1) * side, (row + 1) * side


@memoized
def shape_of(patch: Patch) -> Area:
    """Threads share it: never prepare it."""
    return only_area(shapely.from_wkt(patch.outline))


def _grown(shape: BaseGeometry, by: float) -> Area:
    return only_area(shape.buffer(by, quad_segs=2))


@memoized
def rimmed(patch: Patch, close: float) -> Area:
    """A patch with its rim, which overlaps its neighbours."""
    return tidied(on_grid(_grown(shape_of(patch), rim_width(close))))


_rows: Callable[[tuple[Patch, ...]], Rows[Patch]] = shared_by_rows(Rows)


@memoized
def known_rows(floor: Scene) -> Rows[Patch]:
    """The same object for as long as the known floor is the same, whatever else changes."""
    return _rows(floor.known)


@memoized
def _squares(known: Rows[Patch]) -> np.ndarray:
    return np.array([_square(patch) for patch in known.rows], dtype=float).reshape(-1, 4)


_square = memoized(square_of)


def patches_in(floor: Scene, box: Box, margin: float = 0) -> list[Patch]:
    """Those whose squares come that near the box."""
    squares, bounds = _squares(known_rows(floor)), np.array(box)
    is_near: Mask = (squares[:, :2] <= bounds[2:] + margin) & (
        squares[:, 2:] >= bounds[:2] - margin
    )
    return [floor.known[index] for index in np.flatnonzero(is_near.all(axis=1)).tolist()]


def is_known(floor: Scene, at: Point) -> bool:
    """Whatever the fog's mode. The very edge counts."""
    near, spot = patches_in(floor, (*at, *at), TOLERANCE), shapely.Point(at)
    return any(shapely.dwithin(shape_of(patch), spot, TOLERANCE) for patch in near)


def known_in(floor: Scene, box: Box, close: float, rim: bool = True) -> Area:
    """Whatever the fog's mode. Without the rim, its edge is within `TOLERANCE` of a seen wall."""
    patches = patches_in(floor, box, rim_width(close) if rim else 0)
    shapes = [rimmed(patch, close) if rim else shape_of(patch) for patch in patches]
    return tidied(shapely.union_all(shapes).intersection(shapely.box(*box)), 0)


def _is_sliver(shape: BaseGeometry) -> bool:
    return 2 * shape.area <= _SLIVER * shape.length


def _patch(name: str, shape: BaseGeometry) -> Patch | None:
    parts = [part for part in polygons_in(shape) if not _is_sliver(part)]
    for index, part in enumerate(parts):
        if holes := part.interiors:
            parts[index] = Polygon(part.exterior, [h for h in holes if not _is_sliver(Polygon(h))])
    if (shape := tidied(area_of(parts))).is_empty:
        return None
    if shapely.get_num_coordinates(shape) > MOST_CORNERS:
        shape = tidied(thinned(shape, MOST_CORNERS * 3 // 4), 0)
    return Patch(id=name, outline=shapely.to_wkt(shape, DIGITS).replace(", ", ","))


class _Cut(NamedTuple):
    name: str  # a patch's id
    square: Polygon
    nearby: Area  # the area, or as much of it as has to do with this square

    def part(self) -> Area:
        # `clip_by_rect` is quicker, but can take the wrong side of an edge through a corner.
        return only_area(self.nearby.intersection(self.square))


def _cut(area: Area, side: int) -> list[_Cut]:
    """The squares that an area reaches into. One with many corners is first cut in halves."""
    if area.is_empty:
        return []
    left, top, right, bottom = (edge / side for edge in area.bounds)
    across, down = np.arange(int(left), math.ceil(right)), np.arange(int(top), math.ceil(bottom))
    if shapely.get_num_coordinates(area) > _QUICK_CORNERS and len(across) * len(down) > 1:
        halves = np.array([area.bounds] * 2)
        axis, longer = (0, across) if len(across) > len(down) else (1, down)
        halves[0, axis + 2] = halves[1, axis] = longer[len(longer) // 2] * side
        parts = shapely.intersection(area, shapely.box(*halves.T))
        return [one for part in parts for one in _cut(only_area(part), side)]
    columns, rows = (one.ravel() for one in np.meshgrid(across, down))
    squares = shapely.box(columns * side, rows * side, (columns + 1) * side, (rows + 1) * side)
    reached = shapely.STRtree(squares).query(area, "intersects").tolist()
    return [_Cut(f"{columns[at]},{rows[at]},{side}", squares[at], area) for at in reached]


def _within(area: BaseGeometry, width: float, height: float) -> Area:
    left, top, right, bottom = (area := on_grid(area)).bounds
    if area.is_empty or (left >= 0 and top >= 0 and right <= width and bottom <= height):
        return area
    return on_grid(area.intersection(shapely.box(0, 0, width, height)))


def _in_order(patches: Iterable[Patch | None]) -> tuple[Patch, ...]:
    return tuple(sorted(filter(None, patches), key=lambda patch: patch.id))


def _cut_afresh(shapes: Sequence[BaseGeometry], side: int) -> tuple[Patch, ...]:
    reach = side * MOST_ACROSS
    area = _within(shapely.union_all(shapes, grid_size=GRID), reach, reach)
    return _in_order(_patch(cut.name, on_grid(cut.part())) for cut in _cut(area, side))


def _patches(floor: Scene, side: int) -> dict[str, Patch | None]:
    """By id. They are cut afresh if the floor has been resized to need patches of another size."""
    known, ending = floor.known, f",{side}"
    if not all(patch.id.endswith(ending) for patch in known):
        known = _cut_afresh([shape_of(patch) for patch in known], side)
    return {patch.id: patch for patch in known}


def _changed(floor: Scene, patches: dict[str, Patch | None]) -> Scene:
    known = _in_order(patches.values())
    return floor if known == floor.known else replace(floor, known=known)


def with_known(floor: Scene, area: BaseGeometry, close: float) -> Scene:
    """The same scene if that adds nothing, and otherwise with every untouched patch as it was."""
    side, area = _side(floor, close), _within(area, floor.width, floor.height)
    patches = _patches(floor, side)
    for cut in _cut(area, side):
        if (both := _joined(old := patches.get(cut.name), cut)) is not None:
            patches[cut.name] = old if (new := _patch(cut.name, both)) == old else new
    return _changed(floor, patches)


def with_seen(floor: Scene, sights: Iterable[Area], close: float) -> Scene:
    """`with_known` for what `visible_from` gave. One that is known already costs little."""
    side, sights = _side(floor, close), list(sights)
    patches = _patches(floor, side)
    if news := [sight for sight in sights if _is_news(sight, patches, side)]:
        floor = with_known(floor, shapely.union_all(news), close)
        patches = _patches(floor, side)
    for sight in sights:
        _held(sight, side).update({cut.name: patches.get(cut.name) for cut in _cuts(sight, side)})
    return floor


@memoized
def _cuts(sight: Area, side: int) -> list[_Cut]:
    # Of a copy, or the result would keep the sight alive.
    return _cut(only_area(shapely.from_wkb(sight.wkb)), side)


@memoized
def _held(sight: Area, side: int) -> dict[str, Patch | None]:
    """The patches, or the lack of one, in each of its squares when it was last known."""
    return {}


def _is_news(sight: Area, patches: dict[str, Patch | None], side: int) -> bool:
    """The least known squares are tried first, where it is likeliest to add something."""
    held = _held(sight, side)
    pairs = [(patches.get(cut.name), cut) for cut in _cuts(sight, side)]
    pairs = [(patch, cut) for patch, cut in pairs if held.get(cut.name, False) is not patch]
    pairs.sort(key=lambda pair: shape_of(pair[0]).area if pair[0] else 0)
    return any(_joined(patch, cut) is not None for patch, cut in pairs)


def _joined(patch: Patch | None, cut: _Cut) -> Area | None:
    """None if that adds nothing to the patch but the noise of rounding."""
    known = shape_of(patch) if patch else NOTHING
    if (before := known.area) == cut.square.area:
        return None
    part = cut.part()
    both = shapely.union(known, part)
    if (gain := both.area - before) < GRID**2:
        return None
    if gain < _SLIVER * part.length and _grown(known, _SLIVER).covers(part):
        return None
    return on_grid(both)


def without_known(floor: Scene, area: BaseGeometry, close: float) -> Scene:
    side = _side(floor, close)
    patches, area = _patches(floor, side), _within(area, side * MOST_ACROSS, side * MOST_ACROSS)
    for name, _, nearby in _cut(area, side):
        if (old := patches.get(name)) and not _is_sliver(shape_of(old).intersection(nearby)):
            patches[name] = _patch(name, shapely.difference(shape_of(old), nearby, grid_size=GRID))
    return _changed(floor, patches)


def rescaled(floor: Scene, by: float, close: float) -> Scene:
    """With its known floor scaled, and nothing else. Give it the floor at its new size."""
    if not floor.known:
        return floor
    shapes = [on_grid(shapely.transform(shape_of(one), lambda at: at * by)) for one in floor.known]
    return replace(floor, known=_cut_afresh(shapes, _side(floor, close)))


def fault_in(patches: Sequence[Patch]) -> str | None:
    """What is wrong with patches that come from a file, if anything."""
    if len({patch.id for patch in patches}) < len(patches):
        return "two patches of known floor have the same id"
    for patch in patches:
        if (
            not (named := _ID.fullmatch(patch.id))
            or max(map(int, named.groups()[:2])) >= MOST_ACROSS
        ):
            return "a patch of known floor has an id that names no square"
        if named[3] != patches[0].id.rpartition(",")[2]:
            return "the patches of known floor are not of one size"
        if len(patch.outline) > _LONGEST_OUTLINE:
            return "a patch of known floor has too many corners"
        is_plain = re.fullmatch(r"(MULTI)?POLYGON ?\([-\d.,() ]*\)", patch.outline, re.ASCII)
        shape = shapely.from_wkt(patch.outline, on_invalid="ignore") if is_plain else None
        if shape is None or shape.has_z or not shape.is_valid:
            return "a patch of known floor has an outline that is not an area"
        if not shapely.box(*square_of(patch)).covers(shape):
            return "a patch of known floor lies outside its square"
    return None
