"""How someone gets at a target among walls: round them, through doors, and into cover."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np
import shapely

from combat.rules.engine.play import AnyState
from combat.rules.engine.scene import Point, Scene, Wall
from combat.rules.engine.state import Combatant
from combat.rules.engine.viewer import is_out_of_sight
from combat.rules.scenes.cover import Cover, cover_between
from combat.rules.scenes.geometry.barriers import (
    Barrier,
    barriers,
    crossings,
    has_barriers,
    is_way_clear,
)
from combat.rules.scenes.geometry.known_walls import door_behind, known_walls
from combat.rules.scenes.geometry.nearness import is_close, nearest_on
from combat.rules.scenes.geometry.ways import Way, beside_walls, stop_on, way

Goal = TypeVar("Goal")

_WELL_WITHIN = 0.95  # places are rounded, and must not fall just outside the reach
_MOST_TRIED = 6  # windows or low things, the nearest first
_MOST_STEPS = 200  # along one way, in the search for a clear line
_LONGEST_ADVISED = 32  # times `close`
_MOST_ADVISED = 3  # goals that advice tries
_THERE = 0.1  # a place this near is not worth a move
_AROUND = tuple((math.cos(math.tau * n / 8), math.sin(math.tau * n / 8)) for n in range(8))


class _Approach(NamedTuple):
    way: Way  # to the first place from which the attack can be made, as if doors were open
    door: Wall | None  # the first on it that is shut
    door_at: float  # how far along


class Terrain:
    """The floor as one combatant can use it. The heroes' side keeps to the floor that it knows."""

    def __init__(
        self,
        state: AnyState,
        floor: Scene,
        one: Combatant,
        at: Point,
        close: float,
        as_known: bool,
        longest: float,
    ) -> None:
        self._state, self._floor, self._one, self._at = state, floor, one, at
        self._close, self._as_known, self._known_only = close, as_known, one.is_hero or as_known
        self._longest = longest
        self._approaches: dict[tuple[Point, float], _Approach | None] = {}

    def cover(self, target: Point | None, at: Point | None = None) -> Cover:
        """The target's, from here or from another place."""
        if target is None:
            return Cover()
        return cover_between(self._floor, at or self._at, target, self._close, self._as_known)

    def to_go(self, target: Point | None, within: float) -> float:
        """How far it must walk to be that near with a clear line. Infinite if it never can."""
        if target is None or self._can_attack(self._at, target, within):
            return 0
        approach = self._approach(target, within)
        return max(approach.way.length, _THERE) if approach else math.inf

    def nearest(self, goals: Iterable[tuple[Goal, Point | None, float]]) -> Goal | None:
        """Of goals, each with a place and how near to get, the one that takes the least walking."""
        best, least = None, math.inf
        gaps = [(math.dist(self._at, goal[1] or self._at) - goal[2], goal) for goal in goals]
        gaps.sort(key=lambda each: each[0])
        tried = gaps if self._longest == math.inf else gaps[:_MOST_ADVISED]
        for gap, (goal, target, within) in tried:
            if max(gap, 0) >= least:
                break
            if (far := self.to_go(target, within)) < least:
                best, least = goal, far
        return best

    def id_of(self, door: Wall) -> str:
        """For a player, its public one."""
        floor = self._floor
        known = (one.id for one in known_walls(floor).doors) if self._as_known else ()
        return next((id_ for id_ in known if door_behind(floor, id_) is door), door.id)

    def step(self, target: Point, within: float, pace: float) -> Point | Wall | None:
        """Where to move to, or a door to open first. None if there is no need, or no way."""
        if self._can_attack(self._at, target, within):
            return None
        if (approach := self._approach(target, within)) is None:
            return None
        door, stop = approach.door, self._advance(approach, pace)
        if not isinstance(stop, tuple):
            return stop
        if self._can_attack(stop, target, within):
            if within > 2 * self._close and (shelter := self.shelter(target, within, pace)):
                return shelter
        elif door and is_close(stop, door, self._close):
            return stop
        return self._with_room(stop, target, within, pace)

    def step_to(self, place: Point, pace: float) -> Point | Wall | None:
        """The same, for a place to stand on."""
        whole = self._way(self._at, place)
        return whole and self._advance(_Approach(whole, *self._first_door(whole)), pace)

    def _advance(self, approach: _Approach, pace: float) -> Point | Wall | None:
        whole, door, door_at = approach
        if door and is_close(self._at, door, self._close) and door_at <= 2 * self._close:
            return door
        far = min(pace, door_at - self._close / 2 if door else whole.length)
        stop = stop_on(self._floor, whole, far, self._close, self._known_only) if far else None
        return stop if stop and math.dist(stop, self._at) >= _THERE * 0.6 else None

    def shelter(self, target: Point, within: float, pace: float) -> Point | None:
        """A place within a move that has more cover from the target, and no worse a shot at it."""
        floor, close, here = self._floor, self._close, self.cover(target)
        has_shot = self._can_attack(self._at, target, within)
        best = None
        most = cover_between(floor, target, self._at, close, self._as_known).level * has_shot
        for low in self._near(self._at, "low", pace + close):
            for place in self._beside(low, self._at):
                if math.dist(self._at, place) > pace or self._room(place) < close * 0.75:
                    continue
                if is_close(place, low.source, close / 4):  # it would stand on the thing
                    continue
                level = cover_between(floor, target, place, close, self._as_known).level
                if (
                    level > most
                    and self._can_attack(place, target, within)
                    and not (has_shot and self.cover(target, place).level > here.level)
                    and self._is_within_a_move(place, pace)
                ):
                    best, most = place, level
        return best

    def _way(self, start: Point, end: Point) -> Way | None:
        floor, close = self._floor, self._close
        return way(floor, start, end, close, self._known_only, self._longest, through_doors=True)

    def _is_within_a_move(self, place: Point, pace: float) -> bool:
        floor = self._floor
        if not (0 <= place[0] <= floor.width and 0 <= place[1] <= floor.height):
            return False
        found = way(floor, self._at, place, self._close, self._known_only, pace)
        return found is not None and found.length <= pace

    def _can_attack(self, at: Point, target: Point, within: float) -> bool:
        return math.dist(at, target) <= within and not self.cover(target, at).is_blocked

    def _approach(self, target: Point, within: float) -> _Approach | None:
        if math.dist(self._at, target) > self._longest:
            return None
        if (target, within) not in self._approaches:
            whole = self._way(self._at, beside_walls(self._floor, target))
            whole = whole or self._way_to_a_vantage(target, within)
            self._approaches[target, within] = whole and self._cut(whole, target, within)
        return self._approaches[target, within]

    def _cut(self, whole: Way, target: Point, within: float) -> _Approach:
        door, door_at = self._first_door(whole)
        near, stride = within * _WELL_WITHIN, max(self._close / 2, whole.length / _MOST_STEPS)
        far = max(math.dist(self._at, target) - near, _THERE)
        while far < whole.length:
            at = whole.up_to(far).points[-1]
            if (gap := math.dist(at, target) - near) > _THERE / 2:
                far += gap
            elif self.cover(target, at).is_blocked:
                far += stride
            else:
                break
        return _Approach(whole.up_to(far), door if door_at <= far else None, door_at)

    def _first_door(self, whole: Way) -> tuple[Wall | None, float]:
        gone = 0.0
        for start, end in pairwise(whole.points):
            for barrier, at in crossings(self._floor, start, end):
                if isinstance(barrier.source, Wall) and barrier.source.is_door:
                    return barrier.source, gone + math.dist(start, at)
            gone += math.dist(start, end)
        return None, math.inf

    def _way_to_a_vantage(self, target: Point, within: float) -> Way | None:
        """For a target that it cannot walk up to: a window, or the edge of the known floor."""
        places = [p for w in self._near(target, "window", within) for p in self._beside(w, target)]
        if (apart := math.dist(self._at, target)) > within:
            ahead = Way.through(self._at, target).up_to(apart - within * _WELL_WITHIN)
            places.append(ahead.points[-1])
        places.sort(key=lambda place: math.dist(self._at, place))
        ways = (self._way(self._at, p) for p in places if self._can_attack(p, target, within))
        return next(filter(None, ways), None)

    def _near(self, at: Point, kind: str, far: float) -> list[Barrier]:
        every, spot = barriers(self._floor), shapely.Point(at)
        found = np.sort(every.tree.query(spot, "dwithin", far))
        found = found[every.layout.kinds[found] == kind]
        nearest = np.argsort(shapely.distance(every.layout.lines[found], spot), kind="stable")
        return [every[index] for index in found[nearest[:_MOST_TRIED]].tolist()]

    def _beside(self, barrier: Barrier, near: Point) -> Iterator[Point]:
        """Places on both sides of it: at its middle, and at its nearest to a place."""
        (x, y), (to_x, to_y) = start, end = barrier.start, barrier.end
        aside = self._close / 2 / math.dist(start, end)
        for foot in dict.fromkeys([nearest_on(start, end, near), ((x + to_x) / 2, (y + to_y) / 2)]):
            for side in (aside, -aside):
                across, down = foot[0] - (to_y - y) * side, foot[1] + (to_x - x) * side
                if 0 <= across <= self._floor.width and 0 <= down <= self._floor.height:
                    yield round(across, 2), round(down, 2)

    def _room(self, place: Point) -> float:
        """To the nearest token that it knows of, as far as a token's width."""
        others = (o for o in self._state.combatants.values() if o.id != self._one.id)
        sees_all = self._one.is_foe and not self._as_known
        known = (other for other in others if sees_all or not is_out_of_sight(other))
        return min([self._close, *(math.dist(place, other.at) for other in known if other.at)])

    def _with_room(self, stop: Point, target: Point, within: float, pace: float) -> Point:
        """A place near the stop that is as good, so that a pack does not stand on one spot."""
        if (room := self._room(stop)) >= self._close * 0.75:
            return stop
        has_arrived, close = self._can_attack(stop, target, within), self._close
        if not has_arrived and math.dist(self._at, stop) < 2 * close:
            return stop  # any step aside could undo so short a move
        around = [
            (round(stop[0] + x * close, 2), round(stop[1] + y * close, 2)) for x, y in _AROUND
        ]
        for place in sorted(around, key=self._room, reverse=True):
            if (
                self._room(place) > room
                and is_way_clear(self._floor, stop, place)
                and (not has_arrived or self._can_attack(place, target, within))
                and self._is_within_a_move(place, pace)
            ):
                return place
        return stop


def terrain_for(
    state: AnyState,
    one: Combatant,
    close: float,
    *,
    as_known: bool = False,
    longest: float = math.inf,
) -> Terrain | None:
    """None on a floor where every line is clear and every way straight.

    With `as_known`, nothing in the fog counts, so that what comes of it can be shown to a player.
    """
    floor = state.floor
    if (
        floor
        and one.at
        and (has_barriers(floor) or (floor.fog != "off" and (as_known or one.is_hero)))
    ):
        return Terrain(state, floor, one, one.at, close, as_known, longest)
    return None


def terrain_for_advice(state: AnyState, one: Combatant, close: float) -> Terrain | None:
    """Advice is drawn after every command, so it looks for no very long way."""
    longest = _LONGEST_ADVISED * close
    return terrain_for(state, one, close, as_known=bool(one.seat), longest=longest)
