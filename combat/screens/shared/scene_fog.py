"""What the heroes know and see of the floor, as outlines. static/js/scene/fog.js paints them."""

import shapely
from shapely.geometry.base import BaseGeometry

from combat.rules.engine.scene import Patch
from combat.rules.engine.seen_scene import SeenScene
from combat.rules.memo import Rows, memoized
from combat.rules.scenes.geometry.known_floor import shape_of, square_of
from combat.rules.scenes.tiles import Tile
from combat.screens.fragment import Fragment
from combat.screens.shared.scene_layers import Chunk, Layer, chunk_of, chunked, written


class Outline(Fragment):
    template = "table/scene/outline.html"
    is_svg = True
    path: str


class KnownBox(Fragment):
    """Round all the known floor, for the camera."""

    template = "table/scene/known_box.html"
    is_svg = True
    corners: str


class TilePlace(Fragment):
    template = "table/scene/tile.html"
    is_svg = True
    tile: Tile


def fog_layers(scene: SeenScene, *, is_gm: bool) -> tuple[Fragment, ...]:
    if scene.known is None:
        return ()
    eyes = (Outline(f"bright-{n}", _sight_path(area)) for n, area in enumerate(scene.bright))
    layers = (_chunked_patches(scene.known), Layer("bright", tuple(eyes)))
    return (
        layers
        if is_gm
        else (*layers, _known_box(scene.known), _tile_layer(scene.known, scene.tiles))
    )


def _path(area: BaseGeometry) -> str:
    """Holes run the other way round, so that any number of areas can be filled as one."""
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(area)))
    corners = (shapely.get_coordinates(ring)[:-1].round(2) + 0 for ring in rings)
    return "".join(f"M{' '.join(map('{:g}'.format, one.ravel().tolist()))}z" for one in corners)


_sight_path = memoized(_path)


@memoized
def _patch(patch: Patch) -> tuple[Chunk, Outline]:
    left, top, right, _ = square_of(patch)
    column, row = (int(edge // (right - left)) for edge in (left, top))
    return chunk_of((column, row)), Outline(f"patch-{column}-{row}", _path(shape_of(patch)))


@memoized
def _chunked_patches(known: Rows[Patch]) -> Layer:
    return chunked("known", map(_patch, known.rows))


@memoized
def _bounds(patch: Patch) -> tuple[float, ...]:
    return tuple(shape_of(patch).bounds)


@memoized
def _known_box(known: Rows[Patch]) -> KnownBox:
    if not known.rows:
        return KnownBox("scene-known", "")
    lefts, tops, rights, bottoms = zip(*map(_bounds, known.rows), strict=True)
    return KnownBox("scene-known", written(min(lefts), min(tops), max(rights), max(bottoms)))


@memoized
def _tile_layer(_known: Rows[Patch], tiles: tuple[Tile, ...]) -> Layer:
    """Kept for as long as the known floor stays as it is."""
    places = []
    for tile in tiles:
        column, row = map(int, tile.id.split("-"))
        places.append((chunk_of((column, row)), TilePlace(f"tile-{tile.id}", tile)))
    return chunked("tiles", places)
