"""A file's lines and portals as few, straight walls that lie on its picture. All in squares."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

import shapely

from combat.exchange.places import Fault
from combat.exchange.universal_vtt.reading import MapFile, Portal
from combat.rules.engine.scene import Point
from combat.rules.scenes.walls import MOST_WALLS

Segment = tuple[Point, Point]
_DIGITS = 5  # makers round one corner differently in the walls that share it
# How far a point may lie off a wall that replaces it: at first only by rounding, and then, if
# there are too many, by less than shows on a cave's curves.
_TOLERANCES = (0.0001, 0.02)
_LONGEST_RUN = 200  # points simplified together, since the worst case is quadratic


def _on_picture(file: MapFile, start: Point, end: Point) -> Segment | None:
    """The part that is, if it has any length."""
    enters, leaves = 0.0, 1.0
    for a, b, side in zip(start, end, (file.width, file.height), strict=True):
        if a != b:
            near, far = sorted((-a / (b - a), (side - a) / (b - a)))
            enters, leaves = max(enters, near), min(leaves, far)
        elif not 0 <= round(a, _DIGITS) <= round(side, _DIGITS):
            return None

    def at(share: float) -> Point:
        x, y = (a + (b - a) * share for a, b in zip(start, end, strict=True))
        return round(x, _DIGITS) + 0.0, round(y, _DIGITS) + 0.0

    if enters >= leaves:
        return None
    first, last = at(enters), at(leaves)
    return None if first == last else (first, last)


def doors_of(file: MapFile) -> list[Portal]:
    doors: dict[frozenset[Point], Portal] = {}
    for portal in file.portals:
        if part := _on_picture(file, portal.start, portal.end):
            doors.setdefault(frozenset(part), replace(portal, start=part[0], end=part[1]))
    return list(doors.values())


def _runs(segments: Iterable[Segment]) -> list[list[Point]]:
    """Joined end to end. A run stops wherever three meet, so that no such corner is lost."""
    once = {frozenset(segment): segment for segment in segments}
    if not once:
        return []
    joined = shapely.line_merge(shapely.multilinestrings(shapely.linestrings([*once.values()])))
    return [[(x, y) for x, y in line.coords] for line in shapely.get_parts(joined)]


def _straightened(run: list[Point], tolerance: float) -> list[Point]:
    def simplified(points: list[Point]) -> list[Point]:
        if len(points) < 3:
            return points
        return [(x, y) for x, y in shapely.LineString(points).simplify(tolerance).coords]

    kept = run[:1]
    for start in range(0, len(run) - 1, _LONGEST_RUN):
        part = run[start : start + _LONGEST_RUN + 1]
        # In halves if it is a ring, whose first point would otherwise be free to move.
        halves = (part[:2], part[1:]) if part[0] == part[-1] else (part,)
        kept += [point for half in halves for point in simplified(half)[1:]]
    return kept


def walls_of(file: MapFile, doors: int) -> list[Segment]:
    parts = (_on_picture(file, *pair) for line in file.lines for pair in pairwise(line))
    runs = _runs(filter(None, parts))
    for tolerance in _TOLERANCES:
        if len(runs) + doors > MOST_WALLS:
            count = len(runs) + doors
            break
        walls = [pair for run in runs for pair in pairwise(_straightened(run, tolerance))]
        if (count := len(walls) + doors) <= MOST_WALLS:
            return walls
    raise Fault(
        (),
        f"there are {count:,} walls and doors or more, even with those in line joined, and a scene "
        f"holds at most {MOST_WALLS:,}. Export a part of the map, or leave out its objects' walls",
    )
