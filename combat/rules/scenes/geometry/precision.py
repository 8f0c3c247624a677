"""Shapes in one plain form, so that their bytes tell nothing of how they were worked out."""

from collections.abc import Iterator

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Area = Polygon | MultiPolygon

DIGITS = 4
GRID = 10.0**-DIGITS
# Walls are saved to a thousandth, so things this near each other are taken to touch.
TOLERANCE = 0.002
NOTHING = Polygon()
_AT_A_TIME = 200


def snapped(values: Floats, digits: int = DIGITS) -> Floats:
    """Rounds at a little off the half, where round numbers would leave it to float noise."""
    scale = 10.0**digits
    return np.floor(values * scale + 0.50371) / scale


def cross(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def dot(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 0] + a[..., 1] * b[..., 1]


def length(vectors: Floats) -> Floats:
    return np.hypot(vectors[..., 0], vectors[..., 1])


def distances(points: Floats, segments: Floats) -> Floats:
    """From each point, or from one, to each segment."""
    along, to_point = segments[:, 1] - segments[:, 0], points - segments[:, 0]
    share = np.clip(dot(to_point, along) / dot(along, along), 0, 1)
    return length(to_point - share[:, None] * along)


def lines_of(segments: Floats) -> NDArray[np.object_]:
    return np.asarray(shapely.linestrings(segments), dtype=object)


def runs(starts: Indices, counts: Indices) -> tuple[Indices, Indices]:
    """Each run of whole numbers written out: which run it is of, and the number."""
    which = np.repeat(np.arange(len(counts)), counts)
    return which, np.arange(len(which)) + (starts - np.cumsum(counts) + counts)[which]


def overlapping(tree: shapely.STRtree, shapes: NDArray[np.object_]) -> Iterator[Indices]:
    """Pairs of a shape and one in the tree whose bounds overlap, a bounded number at a time."""
    for first in range(0, len(shapes), _AT_A_TIME):
        yield tree.query(shapes[first : first + _AT_A_TIME]) + np.array([[first], [0]])


def polygons_in(shape: BaseGeometry) -> list[Polygon]:
    """Without the stray lines and points that cutting leaves."""
    if isinstance(shape, Polygon):
        return [] if shape.is_empty else [shape]
    return [one for part in getattr(shape, "geoms", ()) for one in polygons_in(part)]


def area_of(polygons: list[Polygon]) -> Area:
    return MultiPolygon(polygons) if len(polygons) > 1 else next(iter(polygons), NOTHING)


def only_area(shape: BaseGeometry) -> Area:
    return shape if isinstance(shape, Polygon | MultiPolygon) else area_of(polygons_in(shape))


def on_grid(shape: BaseGeometry) -> Area:
    """A valid area with every corner on the grid, even from an outline that crosses itself."""
    shape = shapely.transform(shape, snapped)
    if not shape.is_valid:
        mended = shapely.make_valid(shape, method="structure", keep_collapsed=False)
        shape = shapely.set_precision(shapely.set_precision(mended, GRID), 0)
    return only_area(shape)


def tidied(shape: BaseGeometry, within: float = GRID) -> Area:
    """In a fixed order, and without corners that lie on a straight edge."""
    return only_area(only_area(shape).normalize().simplify(within).normalize())
