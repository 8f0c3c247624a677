"""A scene's picture as tiles. Under fog there are only those that have known floor in them.

A tile's slug follows from the known floor in it alone, so it changes only when that does.
"""

import hashlib
from collections.abc import Mapping, Sequence
from functools import lru_cache

import shapely

from combat.rules.engine.scene import Patch, Scene
from combat.rules.memo import Rows, memoized
from combat.rules.scenes.geometry.barriers import Box
from combat.rules.scenes.geometry.known_floor import known_rows, rim_width, shape_of
from combat.rules.scenes.geometry.precision import DIGITS, Area, tidied
from combat.rules.value import Value

TILES_ACROSS = 8  # the floor's longer side
_WHOLE = "whole"
_API_PATH = "/api/v1/tiles/"

Size = tuple[float, float]


class Tile(Value, kw_only=True):
    id: str  # its place, such as "3-1"
    slug: str
    x: float
    y: float
    width: float
    height: float

    @property
    def url(self) -> str:
        return _API_PATH + self.slug


class Cutout(Value, kw_only=True):
    """All that is needed to make a tile out of its picture."""

    tile: Tile
    picture: str
    floor_size: Size
    box: Box
    rim: float
    patches: Sequence[Patch]

    def known(self) -> Area:
        """In the box, and within a rim of it."""
        joined = shapely.union_all([shape_of(patch) for patch in self.patches])
        return tidied(joined.intersection(shapely.box(*_grown(self.box, self.rim))), 0)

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
        return _whole(floor, close)
    picture, _, place = slug.rpartition("_")[0].rpartition("_")
    return _cutouts(floor, close).get(place) if picture == floor.picture else None


@memoized
def _whole(floor: Scene, close: float) -> Cutout:
    box, shape = (0, 0, floor.width, floor.height), " ".join(one.outline for one in floor.known)
    return _cutout(floor.picture, box[2:], _WHOLE, box, rim_width(close), floor.known, shape)


def _cutouts(floor: Scene, close: float) -> Mapping[str, Cutout]:
    return _cut_out(known_rows(floor), floor.picture, (floor.width, floor.height), rim_width(close))


@memoized
def _cut_out(known: Rows[Patch], picture: str, size: Size, rim: float) -> Mapping[str, Cutout]:
    """Every move of a hero comes here, so only the patches that it changed are looked into."""
    patches: dict[str, list[Patch]] = {}
    shapes: dict[str, str] = {}
    for patch in known.rows:
        for place, piece in _pieces(patch, size, rim).items():
            patches.setdefault(place, []).append(patch)
            shapes[place] = shapes.get(place, "") + piece
    return {
        place: _cutout(picture, size, place, box, rim, patches[place], shapes[place])
        for place, box in _boxes(size).items()
        if place in patches
    }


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


@memoized
def _pieces(patch: Patch, size: Size, rim: float) -> Mapping[str, str]:
    """For each tile that the patch reaches, a digest of the part that does."""
    shape, pieces = shape_of(patch), {}
    left, top, right, bottom = _grown(shape.bounds, rim)
    for place, box in _boxes(size).items():
        if left < box[2] and box[0] < right and top < box[3] and box[1] < bottom:
            if box[0] <= left and right <= box[2] and box[1] <= top and bottom <= box[3]:
                return {place: _digest(patch.outline)}  # all of it is in this one tile
            piece = shape.intersection(shapely.box(*_grown(box, rim)))
            if piece.area:
                pieces[place] = _digest(shapely.to_wkt(piece.normalize(), DIGITS))
    return pieces


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


def _cutout(
    picture: str, size: Size, place: str, box: Box, rim: float, patches: Sequence[Patch], shape: str
) -> Cutout:
    slug = f"{picture}_{place}_{_digest(f'{size} {rim} {shape}')}"
    width, height = round(box[2] - box[0], DIGITS), round(box[3] - box[1], DIGITS)
    tile = Tile(id=place, slug=slug, x=box[0], y=box[1], width=width, height=height)
    return Cutout(tile=tile, picture=picture, floor_size=size, box=box, rim=rim, patches=patches)
