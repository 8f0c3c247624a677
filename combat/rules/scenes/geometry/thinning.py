"""Taking corners off an area without ever adding to it."""

import numpy as np
import shapely
from shapely import Polygon

from combat.rules.scenes.geometry.precision import (
    Area,
    Floats,
    area_of,
    cross,
    on_grid,
    polygons_in,
)

_SMALLEST_CUT = 1e-4  # an area; each round may cut four times as much as the last


def _trimmed(ring: Floats, most: float) -> Floats:
    """Without small outward corners, though never two in a row. The area is on its left."""
    corners = ring[:-1]
    cut = cross(corners - np.roll(corners, 1, axis=0), np.roll(corners, -1, axis=0) - corners) / 2
    goes = (cut >= 0) & (cut <= most)
    for index in np.flatnonzero(goes).tolist():
        goes[index] = not goes[index - 1]
    return corners[~goes] if np.count_nonzero(~goes) >= 3 else corners


def _trimmed_part(part: Polygon, most: float) -> Polygon:
    shell, *holes = (shapely.get_coordinates(ring) for ring in shapely.get_rings(part))
    return Polygon(_trimmed(shell, most), [_trimmed(hole, most) for hole in holes])


def thinned(area: Area, most_corners: int) -> Area:
    """The least that can be spared goes first: specks, and the tips of thin rays."""
    most, whole = _SMALLEST_CUT, area.area
    while shapely.get_num_coordinates(area) > most_corners and most < whole:
        parts = [part for part in polygons_in(shapely.orient_polygons(area)) if part.area > most]
        trimmed = [on_grid(_trimmed_part(part, most)) for part in parts]
        area = on_grid(shapely.union_all(trimmed).intersection(area_of(parts)))
        most *= 4
    return (
        area if shapely.get_num_coordinates(area) <= most_corners else _cropped(area, most_corners)
    )


def _cropped(area: Area, most_corners: int) -> Area:
    """A last resort, for an area that is all small holes: its largest triangles."""
    triangles = polygons_in(shapely.constrained_delaunay_triangles(area))
    triangles.sort(key=lambda triangle: -triangle.area)
    return on_grid(shapely.union_all(triangles[: most_corners // 4]))
