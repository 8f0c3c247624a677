"""What the heroes know and see of the floor, as outlines. static/js/scene/fog.js paints them."""

from dataclasses import dataclass

from shapely.geometry.base import BaseGeometry
from shapely.geometry.polygon import orient

from combat.rules.engine.scene import Patch
from combat.rules.engine.seen_scene import SeenScene
from combat.rules.memo import memoized, shared_by_rows
from combat.rules.scenes.geometry.known_floor import shape_of, square_of
from combat.rules.scenes.geometry.precision import polygons_in
from combat.rules.scenes.tiles import Tile
from combat.screens.fragment import Fragment
from combat.screens.shared.scene_layers import Layer, Shared, chunk_of, chunked, written


@dataclass(frozen=True)
class Outline(Fragment):
    template = "table/scene/outline.html"
    is_svg = True
    path: str


@dataclass(frozen=True)
class KnownBox(Fragment):
    """Round all the known floor, for the camera."""

    template = "table/scene/known_box.html"
    is_svg = True
    corners: str


@dataclass(frozen=True)
class TilePlace(Fragment):
    template = "table/scene/tile.html"
    is_svg = True
    tile: Tile


def fog_layers(scene: SeenScene, *, is_gm: bool) -> tuple[Fragment, ...]:
    if scene.known is None:
        return ()
    eyes = (Outline(f"bright-{n}", _sight_path(area)) for n, area in enumerate(scene.bright))
    layers = (_chunked_patches(scene.known).layer, Layer("bright", tuple(eyes)))
    return layers if is_gm else (*layers, _known_box(scene.known), _tile_layer(scene.tiles))


def _path(area: BaseGeometry) -> str:
    """Holes run the other way round, so that any number of areas can be filled as one."""
    rings = (
        ring
        for polygon in map(orient, polygons_in(area))
        for ring in (polygon.exterior, *polygon.interiors)
    )
    return "".join(
        f"M{written(*(number for corner in ring.coords[:-1] for number in corner))}z"
        for ring in rings
    )


_sight_path = memoized(_path)


@memoized
def _patch(patch: Patch) -> tuple[tuple[int, int], Outline]:
    left, top, right, _ = square_of(patch)
    column, row = (int(edge // (right - left)) for edge in (left, top))
    return chunk_of((column, row)), Outline(f"patch-{column}-{row}", _path(shape_of(patch)))


@shared_by_rows
def _chunked_patches(known: tuple[Patch, ...]) -> Shared:
    return Shared(chunked("known", map(_patch, known)))


@memoized
def _bounds(patch: Patch) -> tuple[float, ...]:
    return tuple(shape_of(patch).bounds)


def _known_box(known: tuple[Patch, ...]) -> KnownBox:
    if not known:
        return KnownBox("scene-known", "")
    lefts, tops, rights, bottoms = zip(*map(_bounds, known), strict=True)
    return KnownBox("scene-known", written(min(lefts), min(tops), max(rights), max(bottoms)))


def _tile_layer(tiles: tuple[Tile, ...]) -> Layer:
    places = []
    for tile in tiles:
        column, row = map(int, tile.id.split("-"))
        places.append((chunk_of((column, row)), TilePlace(f"tile-{tile.id}", tile)))
    return chunked("tiles", places)
