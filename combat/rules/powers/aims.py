"""Where a power may be aimed, and whom it then catches. Nothing here changes the state."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from combat.rules.chance import Chance
from combat.rules.commands.wounds import why_not_alive
from combat.rules.engine.play import AnyState
from combat.rules.engine.scene import Point, Scene
from combat.rules.engine.sides import opposed_to
from combat.rules.engine.state import Combatant
from combat.rules.engine.viewer import Viewer, is_out_of_sight
from combat.rules.powers.model import PowerAim
from combat.rules.refusal import Refusal, refuse_if
from combat.rules.scenes.geometry.barriers import is_line_clear
from combat.rules.scenes.geometry.known_floor import is_known
from combat.rules.scenes.looking import fogged_floor
from combat.rules.scenes.mat import on_mat

CONE_DEGREES = 60
_DIRECTIONS = range(0, 360, 15)  # of a scatter, in degrees from straight on
_ROUNDING = 1e-6  # so that the very edge counts as inside
_NO_LINE = "There is no clear line to that place."


class Aimed(NamedTuple):
    """A power as it has been pointed: at a place, at those who are named, or at neither."""

    user: str
    aim: PowerAim
    place: Point | None = None  # a burst's centre, or what a cone points toward
    named: tuple[str, ...] = ()

    def origin(self, state: AnyState) -> Point | None:
        """Where its lines are drawn from, and what it pushes away from."""
        return self.place if self.aim.shape == "burst" else state.combatants[self.user].at


def refuse_unknown_place(state: AnyState, sender: Viewer, at: Point | None) -> None:
    """In the words for a wall, so that aiming into the fog tells nothing of what is there."""
    floor = None if sender.is_gm else fogged_floor(state)
    if at and floor and not is_known(floor, on_mat(floor, at, "at")):
        raise Refusal(_NO_LINE, "at")


def take_aim(
    state: AnyState, who: str, aim: PowerAim, targets: Sequence[str], at: Point | None, units: str
) -> Aimed:
    """Refuses an aim that does not fit the shape, the range or the walls."""
    user, named = state.combatants[who], tuple(dict.fromkeys(targets))
    floor = state.floor if user.at else None
    if at and named:
        raise Refusal("Aim at a place or at someone, and not both.", "at")
    if at and not aim.is_area:
        raise Refusal("Only a burst or a cone is aimed at a place.", "at")
    if at and not floor:
        raise Refusal("There is no floor to aim at. Name those who are caught.", "at")
    if aim.shape == "self" and set(named) - {who}:
        raise Refusal(f"That works only on {user.name}.", "targets")
    if aim.shape == "one" and len(named) > 1:
        raise Refusal("Pick just one target.", "targets")
    if aim.shape == "one" and named:
        refuse_if(why_not_alive(state.combatants[named[0]]), "targets")
    for target in (state.combatants[other] for other in named):
        _check_side(user, aim, target)
        if floor and target.at:
            refuse_if(_why_not_reach(floor, user, aim, target.at, units, target.name), "targets")
    if floor and aim.is_area:
        return Aimed(who, aim, _place(state, floor, Aimed(who, aim, at, named), units))
    return Aimed(who, aim, None, named)


def _side_caught(user: Combatant, aim: PowerAim) -> str | None:
    return {"friends": user.sheet.side, "enemies": opposed_to(user.sheet.side)}.get(aim.shape)


def _check_side(user: Combatant, aim: PowerAim, target: Combatant) -> None:
    if _side_caught(user, aim) not in {None, target.sheet.side}:
        raise Refusal(f"{target.name} is not one of {user.name}'s {aim.shape}.", "targets")


def _place(state: AnyState, floor: Scene, asked: Aimed, units: str) -> Point:
    """An area that is aimed at someone is aimed at where they stand."""
    user, aim = state.combatants[asked.user], asked.aim
    if len(asked.named) > 1:
        raise Refusal(f"On a floor, a {aim.shape} is aimed at one place.", "targets")
    if asked.place:
        place = on_mat(floor, asked.place, "at")
        refuse_if(_why_not_reach(floor, user, aim, place, units), "at")
    elif stood := state.combatants[asked.named[0]].at if asked.named else None:
        place = stood
    elif user.at and aim.shape == "burst" and aim.range == 0:
        place = user.at
    else:
        raise Refusal(f"Aim the {aim.shape} at a place.", "at")
    if aim.shape == "cone" and place == user.at:
        raise Refusal(f"Point the cone away from {user.name}.", "at")
    return place


def _why_not_reach(
    floor: Scene, user: Combatant, aim: PowerAim, to: Point, units: str, name: str = ""
) -> str | None:
    start = user.at or to
    if aim.range is not None and not _is_within(start, to, aim.range):
        far = math.ceil(round(math.dist(start, to) * 10, 6)) / 10
        return f"{name or 'That'} is {far:g} {units} away, and the range is {aim.range:g}."
    if not is_line_clear(floor, start, to):
        return f"There is no clear line to {name}." if name else _NO_LINE
    return None


def _is_within(start: Point, end: Point, far: float) -> bool:
    return math.dist(start, end) <= far + _ROUNDING


def _bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def is_in_area(aim: PowerAim, origin: Point, place: Point, at: Point) -> bool:
    """Whether a point is in a burst or a cone, were there no walls."""
    if not _is_within(origin, at, aim.size or 0):
        return False
    if aim.shape == "burst" or at == origin:
        return True
    aside = (_bearing(origin, at) - _bearing(origin, place) + 180) % 360 - 180
    return abs(aside) <= CONE_DEGREES / 2 + _ROUNDING


def caught_by(state: AnyState, aimed: Aimed) -> list[Combatant]:
    """In order of joining, and hidden or not: leave out for players those whom they do not see."""
    return [
        one
        for one in state.combatants.values()
        if one.status != "dead" and _is_caught(state, aimed, one)
    ]


def caught_in_sight(state: AnyState, aimed: Aimed) -> list[Combatant]:
    """Those whom everyone may be told of. A power on oneself names nobody."""
    caught = () if aimed.aim.shape == "self" else caught_by(state, aimed)
    return [one for one in caught if not is_out_of_sight(one)]


def _is_caught(state: AnyState, aimed: Aimed, one: Combatant) -> bool:
    user, aim, floor = state.combatants[aimed.user], aimed.aim, state.floor
    if aim.shape == "self" or (aim.shape == "cone" and one is user):
        return aim.shape == "self" and one is user
    if floor and aimed.place and (origin := aimed.origin(state)):
        at = one.at
        return bool(
            at and is_in_area(aim, origin, aimed.place, at) and is_line_clear(floor, origin, at)
        )
    if aimed.named:
        return one.id in aimed.named
    return one.sheet.side == _side_caught(user, aim) and _is_in_sight(floor, user, aim, one)


def _is_in_sight(floor: Scene | None, user: Combatant, aim: PowerAim, one: Combatant) -> bool:
    if one.gave_up == "fled" or (aim.shape == "enemies" and is_out_of_sight(one)):
        return False
    if floor is None or user.at is None:
        return True
    return one.at is not None and not _why_not_reach(floor, user, aim, one.at, "")


def scattered(state: AnyState, aimed: Aimed, chance: Chance, *, is_bust: bool) -> Aimed | None:
    """Where a burst lands when its roll fails. None if the power then does nothing."""
    start, radius = state.combatants[aimed.user].at, aimed.aim.size or 0
    if aimed.aim.shape != "burst" or aimed.aim.range == 0:
        return None
    if not (aimed.place and start):
        return aimed._replace(named=(aimed.user,)) if is_bust else None
    if is_bust:
        return aimed._replace(place=start)
    (x, y), angle = (
        aimed.place,
        math.radians(_bearing(start, aimed.place) + chance.pick(_DIRECTIONS)),
    )
    return aimed._replace(place=(x + radius * math.cos(angle), y + radius * math.sin(angle)))
