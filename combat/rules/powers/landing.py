"""Where a power came down, for the scene to show."""

from dataclasses import dataclass

from combat.rules.engine.events import Event
from combat.rules.engine.play import AnyState
from combat.rules.engine.scene import Point
from combat.rules.powers.aims import Aimed, caught_in_sight
from combat.rules.powers.model import Shape


@dataclass(frozen=True, kw_only=True)
class Landing:
    """Its places may be out of a seat's sight, so it is never put into words."""

    user: str  # an id, as are the `caught`
    shape: Shape
    works: bool = True
    size: float | None = None
    place: Point | None = None
    meant_for: Point | None = None  # if it went astray
    caught: tuple[str, ...] = ()


class PowerEvent(Event):
    landing: Landing | None = None


def landing_of(
    state: AnyState, aimed: Aimed | None, *, works: bool, meant: Aimed | None = None
) -> Landing | None:
    """None unless its user stands on a floor."""
    if aimed is None or state.floor is None or state.combatants[aimed.user].at is None:
        return None
    return Landing(
        user=aimed.user,
        shape=aimed.aim.shape,
        works=works,
        size=aimed.aim.size,
        place=aimed.place,
        meant_for=meant.place if meant and meant.place != aimed.place else None,
        caught=tuple(one.id for one in caught_in_sight(state, aimed)),
    )
