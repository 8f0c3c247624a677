"""Keeping up with what the heroes see: the floor that they know, and who is in their sight.

The marks are saved on each combatant, so that what a seat knows of one follows from it alone.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from combat.rules.engine.events import Event, Line, Told
from combat.rules.engine.numbering import in_order_of_number, renumber_for_reveal
from combat.rules.engine.scene import Point, Scene
from combat.rules.engine.sheet import unnumbered
from combat.rules.engine.state import C, Combatant
from combat.rules.engine.viewer import FORECASTER, gives_sight, is_unseen
from combat.rules.fudge.ladder import Ladder
from combat.rules.scenes.geometry.known_floor import is_known, with_seen
from combat.rules.scenes.geometry.visibility import can_see, seen_among, visible_from
from combat.rules.words import listed

if TYPE_CHECKING:
    from combat.rules.engine.play import AnyPlay, AnyState

_MOST_NAMED = 6


def _among(name: str, alike: Counter[str]) -> str:
    stem = unnumbered(name)
    return f"{stem} ×{alike[stem]}" if alike[stem] > 1 else name


class Sighted(Event, kind="sighted"):
    rule = "fog"
    others: tuple[str, ...] = ()

    def line(self, ladder: Ladder) -> Line:
        everyone = (self.who, *self.others)
        alike = Counter(map(unnumbered, everyone))
        names = list(dict.fromkeys(_among(name, alike) for name in everyone))
        if len(names) > _MOST_NAMED:
            unnamed = sum(list(alike.values())[_MOST_NAMED - 1 :])
            names[_MOST_NAMED - 1 :] = [f"{unnamed} others"]
        line = self.saying("come into sight" if self.others else "comes into sight")
        return replace(line, who=listed(names))


class Look(NamedTuple):
    """How things stood when the marks were last true."""

    floor: Scene | None
    combatants: Mapping[str, Combatant]


def fogged_floor(state: "AnyState") -> Scene | None:
    """The floor, if it is shown and has fog. Nobody looks at a scene that is built in private."""
    floor = state.floor
    return floor if floor and floor.fog != "off" and not state.is_backstage else None


def eyes(floor: Scene | None, cast: Iterable[Combatant]) -> tuple[Point, ...]:
    """Where the heroes see from."""
    if floor is None or floor.fog != "sight":
        return ()
    return tuple(one.at for one in cast if one.at and gives_sight(one))


def places_in_sight(floor: Scene, eyes: Sequence[Point], places: Iterable[Point]) -> set[Point]:
    """Those of the places where someone would be in sight, on a floor that has fog."""
    if floor.fog == "manual":
        return {at for at in places if is_known(floor, at)}
    return {at for at in places if any(can_see(floor, eye, at) for eye in eyes)}


def _many_in_sight(
    play: "AnyPlay", floor: Scene, eyes: Sequence[Point], places: Sequence[Point]
) -> set[Point]:
    """The same, but quicker where what each eye sees has been outlined anyway."""
    if len(places) > 1 and floor.fog == "sight" and play.sender is not FORECASTER:
        return seen_among(floor, eyes, places)
    return places_in_sight(floor, eyes, places)


def is_place_in_sight(state: "AnyState", at: Point) -> bool:
    floor = fogged_floor(state)
    return not floor or bool(places_in_sight(floor, eyes(floor, state.combatants.values()), [at]))


def marked_on_arrival(play: "AnyPlay", cast: Sequence[C]) -> list[C]:
    """Some who are about to join the table, as they will be seen where they stand."""
    if (floor := fogged_floor(play)) is None:
        return [unmarked(one) for one in cast]
    places = (one.at for one in cast if one.at)
    seen = places_in_sight(floor, eyes(floor, [*play.combatants.values(), *cast]), places)
    return [
        unmarked(one)
        if one.is_hero or (one.at in seen and not one.hidden)
        else (one if one.sighting == "earlier" and not one.hidden else never_seen(one))
        for one in cast
    ]


def marked_on_leaving(play: "AnyPlay", one: C) -> C:
    """Someone whose scene is put away. If it has fog, the heroes remember whom they met there."""
    if one.sighting == "never":
        return unmarked(one)  # it is marked afresh when it arrives, like any who waited
    return _lost(one, one.at) if fogged_floor(play) and one.sighting == "now" else one


def never_seen(one: C) -> C:
    return one if one.sighting == "never" else replace(one, sighting="never", last_seen=None)


def unmarked(one: C) -> C:
    """As it is while in sight, or where there is no fog."""
    return one if one.sighting == "now" else replace(one, sighting="now", last_seen=None)


def _lost(one: C, at: Point | None) -> C:
    return replace(one, sighting="earlier", last_seen=at)


def look(play: "AnyPlay") -> None:
    """Bring the known floor and the marks up to date. Only what has changed is looked at."""
    was = play.looked
    if floor := fogged_floor(play):
        _look_through_fog(play, was, floor)
    elif was.floor and was.floor.fog != "off" and not play.is_backstage:
        _lift_fog(play)
    else:
        return
    play.looked = Look(play.floor, dict(play.combatants))


def _lift_fog(play: "AnyPlay") -> None:
    """If it is the floor that went, those who were never seen on it stay secret."""
    if play.floor is None:
        for one in [one for one in play.combatants.values() if one.sighting == "never"]:
            play.put(replace(one, hidden=not one.is_hero))
    _catch_sight(play, list(play.combatants))


def _blocks_alike(was: Scene | None, now: Scene) -> bool:
    return (
        was is not None
        and _is_same_floor(was, now)
        and (was.fog, was.sight) == (now.fog, now.sight)
        and was.walls is now.walls
        and was.doors is now.doors
        and was.obstacles is now.obstacles
        and was.known is now.known
    )


def _is_same_floor(was: Scene | None, now: Scene) -> bool:
    return was is not None and (was.id, was.width, was.height) == (now.id, now.width, now.height)


def _has_stirred(was: Combatant | None, now: Combatant) -> bool:
    return was is not now and (
        was is None
        or (was.at, was.hidden, was.is_hero) != (now.at, now.hidden, now.is_hero)
        or was.sighting != now.sighting
    )


def _look_through_fog(play: "AnyPlay", was: Look, floor: Scene) -> None:
    cast = list(play.combatants.values())
    now, before = eyes(floor, cast), eyes(was.floor, was.combatants.values())
    if not _blocks_alike(was.floor, floor):
        floor = _explore(play, floor, now)
    elif now != before:
        floor = _explore(play, floor, [eye for eye in now if eye not in before])
    else:
        cast = [one for one in cast if _has_stirred(was.combatants.get(one.id), one)]
    watched = [one.at for one in cast if one.at and not (one.is_hero or one.hidden)]
    seen = _many_in_sight(play, floor, now, watched)
    stood = was.combatants if _is_same_floor(was.floor, floor) else {}
    found = []
    for one in cast:
        if one.is_hero or (one.at in seen and not one.hidden):
            found.append(one.id)
        elif one.hidden:
            play.put(never_seen(one))
        elif one.at is None and one.last_seen:  # it has fled
            play.put(_lost(one, None))
        elif one.sighting == "now" and one.at:
            earlier = stood.get(one.id)
            play.put(_lost(one, earlier.at if earlier else None))
    _catch_sight(play, found)


def _explore(play: "AnyPlay", floor: Scene, eyes: Sequence[Point]) -> Scene:
    if eyes and play.sender is not FORECASTER:
        areas = [visible_from(floor, eye) for eye in eyes]
        if (explored := with_seen(floor, areas, play.game.scale.close)) is not floor:
            play.setting = replace(play.setting, mat=explored)
            return explored
    return floor


def _catch_sight(play: "AnyPlay", some: Iterable[str]) -> None:
    """They are now in sight. That is told before anything else is told of them."""
    cast = (one for who in some if (one := play.combatants[who]).sighting != "now")
    for one in in_order_of_number(cast):
        if not one.hidden:
            if is_unseen(one):
                renumber_for_reveal(play, one.id)
            play.sighted[one.id] = None
        play.put(unmarked(play.combatants[one.id]))


def tell_of_sightings(play: "AnyPlay") -> None:
    cast = (play.combatants.get(who) for who in play.sighted)
    if names := [one.name for one in cast if one and not is_unseen(one)]:
        play.told.append(Told(Sighted(who=names[0], others=tuple(names[1:]))))
    play.sighted.clear()


def steps_along(way: Sequence[Point], apart: float) -> list[Point]:
    """Places at even distances from the way's start, short of its end."""
    steps, ahead = [], apart
    for (x, y), (to_x, to_y) in pairwise(way):
        length = math.dist((x, y), (to_x, to_y))
        while ahead < length:
            share = ahead / length
            steps.append((round(x + (to_x - x) * share, 4), round(y + (to_y - y) * share, 4)))
            ahead += apart
        ahead -= length
    return steps


def look_along(play: "AnyPlay", who: str, way: Sequence[Point]) -> None:
    """See, or be seen, at each close step of a move. The token already stands at the way's end."""
    if (floor := fogged_floor(play)) is None:
        return
    mover, steps = play.combatants[who], steps_along(way, play.game.scale.close)
    glimpsed: dict[str, Point] = {}
    if not (mover.is_hero or mover.hidden):
        seen = places_in_sight(floor, eyes(floor, play.combatants.values()), steps)
        if seen:
            glimpsed[who] = max(seen, key=steps.index)
        if len(seen) < len(steps):
            play.slipped.add(who)
    elif eyes(floor, [mover]):
        floor = _explore(play, floor, [*steps, way[-1]])
        others = [one for one in play.combatants.values() if one.sighting != "now"]
        places = {one.id: one.at for one in others if one.at and not one.hidden}
        seen = _many_in_sight(play, floor, steps, [*places.values()])
        glimpsed = {other: at for other, at in places.items() if at in seen}
    _catch_sight(play, glimpsed)
    look(play)
    for other, at in glimpsed.items():
        if (one := play.combatants[other]).sighting != "now":
            play.put(_lost(one, at))


def come_forward(play: "AnyPlay", who: str) -> None:
    """It becomes known, and its place does only if that is in sight."""
    one = _lost(replace(play.combatants[who], hidden=False), None)
    is_seen = is_place_in_sight(play, one.at) if one.at else not fogged_floor(play)
    play.put(unmarked(one) if is_seen else one)
