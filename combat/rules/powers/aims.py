"""Where a power may be aimed, and whom it then catches. Nothing here changes the state."""

import math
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
from combat.rules.scenes.geometry.barriers import crossings, is_line_clear, stop_short
from combat.rules.scenes.geometry.known_floor import is_known
from combat.rules.scenes.mat import on_mat

CONE_DEGREES = 60
_DIRECTIONS = range(0, 360, 15)  # of a scatter, in degrees from straight on
_ROUNDING = 1e-6  # so that the very edge counts as inside


class Aimed(NamedTuple):
    """A power as it has been pointed: at a place, at those who are named, or at neither."""

    user: str
    aim: PowerAim
    place: Point | None = None  # a burst's centre, or what a cone points toward
    named: tuple[str, ...] = ()
    as_known: bool = False  # for a player's preview: walls in the fog are taken not to be there

    def origin(self, state: AnyState) -> Point | None:
        """Where its lines are drawn from, and what it pushes away from."""
        return self.place if self.aim.shape == "burst" else state.combatants[self.user].at


def _is_clear(floor: Scene, start: Point, end: Point, as_known: bool) -> bool:
    if not as_known or floor.fog == "off":
        return is_line_clear(floor, start, end)
    met = crossings(floor, start, end)
    return not any(one.kind not in {"low", "window"} and is_known(floor, at) for one, at in met)


def refuse_blocked_place(state: AnyState, sender: Viewer, who: str, at: Point | None) -> None:
    """A player is not refused for a wall in the fog, or they could map it by trying."""
    floor, start = state.floor, state.combatants[who].at
    if (
        at
        and floor
        and start
        and not _is_clear(floor, start, on_mat(floor, at, "at"), not sender.is_gm)
    ):
        raise Refusal("There is no clear line to that place.", "at")


def take_aim(state: AnyState, asked: Aimed, units: str) -> Aimed:
    """What was asked for, as it will land. Refuses what does not fit the shape or the range."""
    user, aim, named = state.combatants[asked.user], asked.aim, asked.named
    floor = state.floor if user.at else None
    if asked.place and named:
        raise Refusal("Aim at a place or at someone, and not both.", "at")
    if asked.place and not aim.is_area:
        raise Refusal("Only a burst or a cone is aimed at a place.", "at")
    if asked.place and not floor:
        raise Refusal("There is no floor to aim at. Name those who are caught.", "at")
    if aim.shape == "one" and len(named) > 1:
        raise Refusal("Pick just one target.", "targets")
    for who in named:
        refuse_if(_why_not_target(state, asked, state.combatants[who], units), "targets")
    if floor and user.at and aim.is_area:
        return asked._replace(place=_place(state, floor, user.at, asked, units), named=())
    return asked


def _side_caught(user: Combatant, aim: PowerAim) -> str | None:
    return {"friends": user.sheet.side, "enemies": opposed_to(user.sheet.side)}.get(aim.shape)


def _why_not_target(state: AnyState, asked: Aimed, target: Combatant, units: str) -> str | None:
    user, aim, floor = state.combatants[asked.user], asked.aim, state.floor
    if aim.shape == "self" and target is not user:
        return f"That works only on {user.name}."
    if _side_caught(user, aim) not in {None, target.sheet.side}:
        return f"{target.name} is not one of {user.name}'s {aim.shape}."
    if floor and user.at and target.at:
        if too_far := _too_far(aim, user.at, target.at, units):
            return f"{target.name} {too_far}"
        if not _is_clear(floor, user.at, target.at, asked.as_known):
            return f"There is no clear line to {target.name}."
    return why_not_alive(target) if aim.shape == "one" else None


def _place(state: AnyState, floor: Scene, start: Point, asked: Aimed, units: str) -> Point:
    """An area that is aimed at someone is aimed at where they stand."""
    aim = asked.aim
    if len(asked.named) > 1:
        raise Refusal(f"On a floor, a {aim.shape} is aimed at one place.", "targets")
    if asked.place:
        place = on_mat(floor, asked.place, "at")
    elif stood := state.combatants[asked.named[0]].at if asked.named else None:
        place = stood
    elif aim.shape == "burst" and aim.range == 0:
        place = start
    else:
        raise Refusal(f"Aim the {aim.shape} at a place.", "at")
    if too_far := _too_far(aim, start, place, units):
        raise Refusal(f"That {too_far}", "at")
    if aim.shape == "cone" and place == start:
        raise Refusal(f"Point the cone away from {state.combatants[asked.user].name}.", "at")
    if aim.shape == "burst" and not _is_clear(floor, start, place, asked.as_known):
        return stop_short(floor, start, place)  # at a wall in the fog
    return place


def _too_far(aim: PowerAim, start: Point, end: Point, units: str) -> str | None:
    if aim.range is None or _is_within(start, end, aim.range):
        return None
    far = math.ceil(round(math.dist(start, end) * 10, 6)) / 10
    return f"is {far:g} {units} away, and the range is {aim.range:g}."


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
    if aim.shape == "self":
        return one is user
    if aim.shape == "cone" and one is user:
        return False
    if floor and aimed.place and (origin := aimed.origin(state)):
        if one.at is None or not is_in_area(aim, origin, aimed.place, one.at):
            return False
        return _is_clear(floor, origin, one.at, aimed.as_known)
    if aimed.named:
        return one.id in aimed.named
    if one.gave_up == "fled" or (aim.shape == "enemies" and is_out_of_sight(one)):
        return False
    return one.sheet.side == _side_caught(user, aim) and not _why_not_target(state, aimed, one, "")


def landings_astray(state: AnyState, aimed: Aimed, *, is_bust: bool) -> list[Aimed]:
    """Where a burst can land when its roll fails, all equally likely. Others land nowhere."""
    start, radius = state.combatants[aimed.user].at, aimed.aim.size or 0
    if aimed.aim.shape != "burst" or aimed.aim.range == 0:
        return []
    if not (aimed.place and start):
        return [aimed._replace(named=(aimed.user,))] if is_bust else []
    if is_bust:
        return [aimed._replace(place=start)]
    (x, y), ahead = aimed.place, _bearing(start, aimed.place)
    angles = (math.radians(ahead + aside) for aside in _DIRECTIONS)
    return [
        aimed._replace(place=(x + radius * math.cos(angle), y + radius * math.sin(angle)))
        for angle in angles
    ]


def scattered(state: AnyState, aimed: Aimed, chance: Chance, *, is_bust: bool) -> Aimed | None:
    """Where a burst lands when its roll fails. None if the power then does nothing."""
    landings = landings_astray(state, aimed, is_bust=is_bust)
    if len(landings) > 1:
        return chance.pick(landings)
    return landings[0] if landings else None
