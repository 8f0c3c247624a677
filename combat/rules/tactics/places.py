"""The places at which a burst or a cone might be aimed."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations

from combat.rules.engine.scene import Point
from combat.rules.powers.aims import CONE_DEGREES
from combat.rules.powers.model import PowerAim

_WELL_WITHIN = 0.9  # places are rounded, and must not fall just outside
_AROUND = tuple(math.tau * n / 8 for n in range(8))


def _off(start: Point, bearing: float, far: float) -> Point:
    x, y = start[0] + far * math.cos(bearing), start[1] + far * math.sin(bearing)
    return round(x, 2), round(y, 2)


def around(centre: Point, far: float) -> Iterator[Point]:
    return (_off(centre, bearing, far) for bearing in _AROUND)


def places_for(aim: PowerAim, user: Point, wanted: Sequence[Point]) -> list[Point]:
    """At each that is wanted, between each two, and with each at the area's edge."""
    size = aim.size or 0
    if aim.shape == "burst" and aim.range == 0:
        return [user]
    pairs = (pair for pair in combinations(wanted, 2) if math.dist(*pair) <= 2 * size)
    between = [(round((a[0] + b[0]) / 2, 2), round((a[1] + b[1]) / 2, 2)) for a, b in pairs]
    if aim.shape == "burst":
        edges = (place for at in wanted for place in around(at, size * _WELL_WITHIN))
        every = dict.fromkeys([*wanted, *between, *edges])
        return [
            place for place in every if aim.range is None or math.dist(user, place) <= aim.range
        ]
    aside, far = (
        math.radians(CONE_DEGREES / 2 * _WELL_WITHIN),
        min(1, aim.range or 1) * _WELL_WITHIN,
    )
    bearings = [math.atan2(y - user[1], x - user[0]) for x, y in (*wanted, *between)]
    edge_on = (bearing + turn for bearing in bearings[: len(wanted)] for turn in (aside, -aside))
    return list(dict.fromkeys(_off(user, bearing, far) for bearing in (*bearings, *edge_on)))


def reach_of(aim: PowerAim) -> float:
    """How near it is worth walking."""
    if aim.shape == "cone":
        return (aim.size or 0) * _WELL_WITHIN
    return math.inf if aim.range is None else aim.range + (aim.size or 0) * _WELL_WITHIN**2
