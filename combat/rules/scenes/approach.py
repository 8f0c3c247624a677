"""Where to step, on the way to someone."""

import math

from combat.rules.engine.play import AnyState
from combat.rules.engine.scene import Point
from combat.rules.engine.state import Combatant
from combat.rules.engine.viewer import is_out_of_sight

# Round the target, nearest first, so that a pack does not stand on one spot.
_BEARINGS = tuple(map(math.radians, (0, 33, -33, 65, -65, 98, -98, 130, -130, 180)))
_WELL_WITHIN = 0.95  # places are rounded, and must not fall just outside the reach


def approach(
    state: AnyState, one: Combatant, target: Combatant, *, within: float, pace: float, size: float
) -> Point | None:
    """A place that near to the target, or a whole move towards it. None if there is no need."""
    mat = state.floor
    if not (mat and one.at and target.at) or (apart := math.dist(one.at, target.at)) <= within:
        return None
    (x, y), radius = target.at, within * _WELL_WITHIN
    bearing = math.atan2(one.at[1] - y, one.at[0] - x)

    def spot(turn: float, away: float) -> Point:
        return x + away * math.cos(bearing + turn), y + away * math.sin(bearing + turn)

    def on_mat(place: Point) -> Point:
        return min(max(place[0], 0), mat.width), min(max(place[1], 0), mat.height)

    taken = [
        o.at for o in state.combatants.values() if o.at and o is not one and not is_out_of_sight(o)
    ]

    def room(place: Point) -> float:
        return min([size, *(math.dist(place, other) for other in taken)])

    around = (on_mat(spot(turn, radius)) for turn in _BEARINGS)
    within_a_move = [place for place in around if math.dist(one.at, place) <= pace]
    return max(within_a_move, key=room, default=on_mat(spot(0, max(radius, apart - pace))))
