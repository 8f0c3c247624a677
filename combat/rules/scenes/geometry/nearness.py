"""How far a token is from a wall or an obstacle."""

import math

import shapely

from combat.rules.engine.scene import Obstacle, Point, Wall
from combat.rules.memo import memoized
from combat.rules.scenes.geometry.layout import corners_of

_NOISE = 1e-6


def nearest_on(start: Point, end: Point, to: Point) -> Point:
    across, down = end[0] - start[0], end[1] - start[1]
    ahead = (to[0] - start[0]) * across + (to[1] - start[1]) * down
    share = min(max(ahead / (across**2 + down**2 or 1), 0), 1)
    return start[0] + across * share, start[1] + down * share


@memoized
def _shape(obstacle: Obstacle) -> shapely.Polygon:
    return shapely.Polygon(corners_of(obstacle))


def is_close(at: Point, thing: Wall | Obstacle, close: float) -> bool:
    """From the token's centre to the thing's nearest point."""
    if isinstance(thing, Wall):
        return math.dist(at, nearest_on(thing.start, thing.end, at)) <= close + _NOISE
    return _shape(thing).distance(shapely.Point(at)) <= close + _NOISE
