"""A scene's picture as tiles. Under fog there are only those that have known floor in them.

A tile's slug follows from the known floor in it alone, so it changes only when that does.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from combat.rules.engine.scene import Scene
from combat.rules.memo import memoized

TILES_ACROSS = 8  # the floor's longer side
_WHOLE = "whole"
_API_PATH = "/api/v1/tiles/"

Box = tuple[float, float, float, float]  # left, top, right, bottom
Size = tuple[float, float]


@dataclass(frozen=True, kw_only=True)
class Tile:
    id: str  # its place, such as "3-1"
    slug: str
    x: float
    y: float
    width: float
    height: float

    @property
    def url(self) -> str:
        return _API_PATH + self.slug


@dataclass(frozen=True, kw_only=True)
class Cutout:
    """All that is needed to make a tile out of its picture."""

    tile: Tile
    picture: str
    floor_size: Size
    box: Box
    rim: float
    known: BaseGeometry = field(compare=False)  # in the box, and within a rim of it

    @property
    def slug(self) -> str:
        return self.tile.slug

    @property
    def is_whole(self) -> bool:
        return self.tile.id == _WHOLE


def is_fogged(floor: Scene) -> bool:
    """Making a backdrop of a fogged floor does not uncover its picture."""
    return floor.fog != "off"


def tiles_of(floor: Scene, is_gm: bool, close: float) -> tuple[Tile, ...]:
    if not floor.picture:
        return ()
    if is_gm or not is_fogged(floor):
        size = {"width": floor.width, "height": floor.height}
        return (Tile(id=_WHOLE, slug=floor.picture, x=0, y=0, **size),)
    return tuple(cutout.tile for cutout in _cutouts(floor, close).values())


def cutout_named(floor: Scene, slug: str, close: float) -> Cutout | None:
    """By the picture's own slug, all of it; by a tile's, however old, that tile as it is now."""
    if not floor.picture:
        return None
    if slug == floor.picture:
        size, outlines = (floor.width, floor.height), tuple(one.outline for one in floor.known)
        return _cutout(floor.picture, size, _WHOLE, (0, 0, *size), close / 8, outlines)
    picture, _, place = slug.rpartition("_")[0].rpartition("_")
    return _cutouts(floor, close).get(place) if picture == floor.picture else None


@memoized
def _cutouts(floor: Scene, close: float) -> Mapping[str, Cutout]:
    size, rim = (floor.width, floor.height), close / 8
    near: dict[str, list[str]] = {}
    for patch in floor.known:
        for place in _places_near(patch.outline, size, rim):
            near.setdefault(place, []).append(patch.outline)
    cutouts = {
        place: _cutout(floor.picture, size, place, box, rim, tuple(near[place]))
        for place, box in _boxes(size).items()
        if place in near
    }
    return {place: one for place, one in cutouts.items() if not one.known.is_empty}


@lru_cache(maxsize=256)
def _boxes(size: Size) -> Mapping[str, Box]:
    """Nearly square, and row by row."""
    xs, ys = (_edges(side, max(1, round(TILES_ACROSS * side / max(size)))) for side in size)
    return {
        f"{column}-{row}": (xs[column], ys[row], xs[column + 1], ys[row + 1])
        for row in range(len(ys) - 1)
        for column in range(len(xs) - 1)
    }


def _edges(side: float, count: int) -> list[float]:
    return [*(round(side * step / count, 4) for step in range(count)), side]


def _grown(box: Box, by: float) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


@lru_cache(maxsize=8192)
def _places_near(outline: str, size: Size, rim: float) -> tuple[str, ...]:
    left, top, right, bottom = _grown(shapely.from_wkt(outline).bounds, rim)
    return tuple(
        place
        for place, box in _boxes(size).items()
        if left < box[2] and box[0] < right and top < box[3] and box[1] < bottom
    )


@lru_cache(maxsize=4096)
def _cutout(
    picture: str, size: Size, place: str, box: Box, rim: float, outlines: tuple[str, ...]
) -> Cutout:
    reach = shapely.box(*_grown(box, rim))
    joined = shapely.union_all(shapely.from_wkt(list(outlines))).intersection(reach)
    areas = shapely.MultiPolygon([one for one in shapely.get_parts(joined) if one.area])
    # Without needless corners and in one order, so that the slug does not tell how it was seen.
    known = areas.normalize().simplify(rim / 1e6).normalize()
    shape = f"{size} {rim} {shapely.to_wkt(known, rounding_precision=4)}"
    slug = f"{picture}_{place}_{hashlib.blake2b(shape.encode(), digest_size=8).hexdigest()}"
    width, height = round(box[2] - box[0], 4), round(box[3] - box[1], 4)
    tile = Tile(id=place, slug=slug, x=box[0], y=box[1], width=width, height=height)
    return Cutout(tile=tile, picture=picture, floor_size=size, box=box, rim=rim, known=known)
