"""The room round a spot, for a GM who reveals one with a tap."""

from itertools import accumulate

import numpy as np
import shapely
from shapely import Polygon

from combat.rules.engine.scene import Point, Scene
from combat.rules.scenes.geometry.barriers import standpoint
from combat.rules.scenes.geometry.layout import layout_of
from combat.rules.scenes.geometry.precision import (
    GRID,
    Area,
    lines_of,
    on_grid,
    overlapping,
    tidied,
)

_WIDEST_GAP = 0.5  # between walls that were meant to meet, in the game's unit
_MOST_OVERLAPS = 200_000  # of walls' bounds


def room_at(floor: Scene, at: Point, gap: float = _WIDEST_GAP) -> Area | None:
    """None where no walls part the floor. Its edge, windows and even open doors bound a room."""
    known = layout_of(floor).cache("rooms", 2)
    if (rooms := known.get(key := (floor.width, floor.height, gap))) is None:
        rooms = known[key] = _rooms(floor, gap)
    found = rooms.query(shapely.Point(standpoint(floor, at)), "intersects")
    if not len(found):
        return None
    room: Polygon = rooms.geometries[found.min()]
    is_whole_floor = floor.width * floor.height - room.area < gap**2
    return None if is_whole_floor else tidied(on_grid(room))


def _is_tangled(tree: shapely.STRtree) -> bool:
    """Thousands of walls that all cross make no rooms, and would take minutes to tell apart."""
    counts = accumulate(pairs.shape[1] for pairs in overlapping(tree, tree.geometries))
    return any(count > _MOST_OVERLAPS for count in counts)


def _rooms(floor: Scene, gap: float) -> shapely.STRtree:
    layout, whole = layout_of(floor), shapely.box(0, 0, floor.width, floor.height)
    segments = layout.segments[layout.is_wall & (layout.kinds != "low")]
    lines = np.append(lines_of(segments), np.array([whole.exterior]))
    if _is_tangled(tree := shapely.STRtree(lines)):
        return shapely.STRtree([])
    ends = np.asarray(shapely.points(segments.reshape(-1, 2)), dtype=object)
    end, line = tree.query(ends, "dwithin", gap)
    end, line = end[end // 2 != line], line[end // 2 != line]
    bridges = shapely.shortest_line(ends[end], lines[line])
    is_joined = np.isin(end, end[shapely.length(bridges) < GRID])
    # A bridge reaches a little past the wall, so that rounding cannot leave it short.
    spans = shapely.get_coordinates(bridges[~is_joined]).reshape(-1, 2, 2)
    step = spans[:, 1] - spans[:, 0]
    spans[:, 1] += 3 * GRID * step / np.linalg.norm(step, axis=1)[:, None]
    network = shapely.union_all(np.append(lines, lines_of(spans)), grid_size=GRID)
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(network)))
    return shapely.STRtree(faces[shapely.intersects(shapely.point_on_surface(faces), whole)])
