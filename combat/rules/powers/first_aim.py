"""Where a power is aimed when it is first opened. It goes only by what the seat sees."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from combat.rules.engine.play import AnyState
from combat.rules.engine.scene import Point
from combat.rules.engine.sides import opposed_to
from combat.rules.engine.state import Combatant
from combat.rules.engine.viewer import Viewer, is_out_of_sight
from combat.rules.powers.aims import Aimed, caught_by, refuse_blocked_place, take_aim
from combat.rules.powers.model import Effect, Power
from combat.rules.refusal import Refusal
from combat.rules.scenes.mat import distance

_NEAREST = 6  # of those whom it is meant for; an area is tried on and between them
_BYSTANDER_COST = 1.5  # so that one more foe is never worth a friend
_NEAR_THE_EDGE = 0.8  # of a burst's radius


class FirstAim(NamedTuple):
    place: Point | None = None
    named: tuple[str, ...] = ()
    is_worth_using: bool = False  # it catches some whom it is meant for, and nobody else


def _helps(effect: Effect) -> bool:
    if terms := effect.condition:
        boons = terms.modifier + terms.advantage + terms.armour + terms.move - 1
        return not terms.stunned and (boons > 0 or any(map(_helps, terms.each_turn)))
    return bool(effect.heal or effect.end_condition)


def is_friendly(power: Power) -> bool:
    """Whether it is meant for its user's own side."""
    if power.aim.shape in {"self", "friends", "enemies"}:
        return power.aim.shape != "enemies"
    return bool(power.effects) and all(map(_helps, power.effects))


def _meant_for(state: AnyState, viewer: Viewer, user: Combatant, power: Power) -> list[Combatant]:
    """The likeliest first."""
    known = [
        one
        for one in state.combatants.values()
        if one.status != "dead" and not one.gave_up and viewer.sees_place(one)
        if not is_out_of_sight(one) or one.sheet.side == user.sheet.side
    ]
    known.sort(key=lambda one: distance(user, one) or 0)
    if not is_friendly(power):
        return [one for one in known if one.is_up and one.sheet.side == opposed_to(user.sheet.side)]
    friends = [one for one in known if one.sheet.side == user.sheet.side]
    if not any(effect.heal for effect in power.effects):
        return friends
    return sorted(friends, key=lambda one: (one.is_up, -len(one.wounds)))


def _towards(start: Point, end: Point, far: float) -> Point:
    share = far / (math.dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _places(start: Point, power: Power, marks: Sequence[Point]) -> Iterator[Point]:
    """Among them all, between each two, on each, and then beyond each; all within range."""
    groups = [marks, *combinations(marks, 2), *combinations(marks, 1)] if marks else []
    places = [(sum(x for x, _ in g) / len(g), sum(y for _, y in g) / len(g)) for g in groups]
    if power.aim.shape == "burst":
        beyond = _NEAR_THE_EDGE * (power.aim.size or 0)
        places += [_towards(start, at, math.dist(start, at) + beyond) for at in places]
    farthest = math.inf if power.aim.range is None else max(0, power.aim.range - 0.01)
    for at in places:
        x, y = _towards(start, at, min(math.dist(start, at), farthest))
        yield round(x, 2), round(y, 2)


def _caught(state: AnyState, viewer: Viewer, asked: Aimed) -> set[str] | None:
    """None if that aim would be refused."""
    with suppress(Refusal):
        refuse_blocked_place(state, viewer, asked.user, asked.place)
        caught = caught_by(state, take_aim(state, asked, ""))
        return {one.id for one in caught if viewer.sees_place(one)}
    return None


def first_aim(state: AnyState, viewer: Viewer, user: Combatant, power: Power) -> FirstAim:
    aim, meant = power.aim, _meant_for(state, viewer, user, power)
    asked, wanted = Aimed(user.id, aim, as_known=not viewer.is_gm), {one.id for one in meant}
    start = user.at if state.floor else None
    if aim.shape == "one":
        for one in meant:
            if _caught(state, viewer, asked._replace(named=(one.id,))):
                return FirstAim(named=(one.id,), is_worth_using=True)
        return FirstAim(named=tuple(one.id for one in meant[:1]))
    if aim.is_area and start is None:
        return FirstAim(named=tuple(one.id for one in meant[:1]), is_worth_using=bool(meant))
    places: list[Point | None] = [None]
    if start and aim.is_area and not is_round_user(power):
        marks = [one.at for one in meant if one.at][:_NEAREST]
        places = [*dict.fromkeys(_places(start, power, marks))]
    best, most = FirstAim(), -math.inf
    for place in places:
        if (caught := _caught(state, viewer, asked._replace(place=place))) is None:
            continue
        others = [state.combatants[who] for who in caught - wanted]
        harmed = sum(one.sheet.side != opposed_to(user.sheet.side) for one in others)
        spoilt = len(others) if is_friendly(power) else harmed
        if (worth := len(caught & wanted) - _BYSTANDER_COST * spoilt) > most:
            best, most = FirstAim(place, is_worth_using=worth > 0 and not spoilt), worth
    return best


def is_round_user(power: Power) -> bool:
    """Such a burst needs no aiming."""
    return power.aim.shape == "burst" and power.aim.range == 0
