"""Finding free spots for tokens that have none."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, product

from combat.rules.engine.play import AnyPlay
from combat.rules.engine.scene import Point, Scene
from combat.rules.engine.state import C, Combatant
from combat.rules.engine.viewer import gives_sight, is_out_of_sight, is_unseen
from combat.rules.scenes.geometry.barriers import is_by_a_wall, is_way_clear
from combat.rules.scenes.geometry.known_floor import rim_width
from combat.rules.scenes.looking import eyes, fogged_floor, places_in_sight

_RINGS = 12  # of spots round an entrance
_COMPARED = 40  # spots among which a group keeps to one side of the fog's edge


class _Taken:
    """Tokens by square, so that a spot is checked only against its neighbours."""

    def __init__(self, size: float) -> None:
        self._size = size
        self._squares: dict[tuple[int, int], list[Point]] = defaultdict(list)

    def add(self, at: Point) -> None:
        self._squares[int(at[0] // self._size), int(at[1] // self._size)].append(at)

    def has_room(self, spot: Point) -> bool:
        x, y = int(spot[0] // self._size), int(spot[1] // self._size)
        around = product((x - 1, x, x + 1), (y - 1, y, y + 1))
        near = (at for square in around for at in self._squares.get(square, ()))
        return all(math.dist(spot, at) >= self._size for at in near)


def _ranks(floor: Scene, size: float, *, is_hero: bool, aside: bool) -> Iterator[Point]:
    """Short ranks that face each other across the middle. The hidden lurk between the rows."""
    side, rows = -1 if is_hero else 1, sorted(range(-20, 21), key=abs)
    for band in (rows[:5], rows[5:]):
        for rank in range(40):
            x = floor.width / 2 + side * (floor.width / 8 + (3 * rank + 1.5 * aside) * size)
            for y in (floor.height / 2 + (2 * row + aside) * size for row in band):
                if size / 2 <= x <= floor.width - size / 2 and size <= y <= floor.height - size:
                    yield round(x, 2), round(y, 2)


def _around(floor: Scene, size: float, centre: Point) -> Iterator[Point]:
    """The centre, and then outward."""
    steps = sorted(
        product(range(-_RINGS, _RINGS + 1), repeat=2), key=lambda step: math.hypot(*step)
    )
    for across, down in steps:
        x, y = centre[0] + 1.25 * size * across, centre[1] + 1.25 * size * down
        if 0 <= x <= floor.width and 0 <= y <= floor.height:
            yield round(x, 2), round(y, 2)


def _is_clear(floor: Scene, spot: Point) -> bool:
    x, y = spot
    return not any(
        o.x <= x <= o.x + o.width and o.y <= y <= o.y + o.height for o in floor.obstacles
    )


def _needs_place(one: Combatant) -> bool:
    return one.at is None and one.gave_up != "fled"


def find_places(play: AnyPlay, some: Iterable[str], near: Point | None = None) -> None:
    """Give a spot on the floor to each of them that has none."""
    unplaced = [one for who in some if _needs_place(one := play.combatants[who])]
    for one in with_places(play, unplaced, near):
        play.put(one)


def with_places(play: AnyPlay, cast: Sequence[C], near: Point | None = None) -> list[C]:
    """Them on free spots: `near` a place, or else heroes at the entrance and others in ranks."""
    if play.floor is None or not any(map(_needs_place, cast)):
        return list(cast)
    spots = _FreeSpots(play, play.floor, near)
    for one in (*play.combatants.values(), *cast):
        spots.take(one)
    return [spots.stand(one) if _needs_place(one) else one for one in cast]


class _FreeSpots:
    """Those out of sight take up no room where players would see the gap."""

    def __init__(self, play: AnyPlay, floor: Scene, near: Point | None) -> None:
        self._floor, self._near, self._size = floor, near, play.game.scale.token_size
        self._is_fogged = fogged_floor(play) is not None
        # A wall beyond the fog's rim must not move anyone whom players see.
        self._off_walls = rim_width(play.game.scale.close) if self._is_fogged else self._size / 2
        self._eyes = eyes(floor, play.combatants.values())
        self._seen, self._everyone = _Taken(self._size), _Taken(self._size)
        self._meeting_place = floor.entrance
        self._untried: dict[tuple[bool, bool, Point | None], Iterator[Point]] = {}
        self._groups: set[str] = set()

    def take(self, one: Combatant) -> None:
        if one.at is None:
            return
        self._everyone.add(one.at)
        if not is_out_of_sight(one):
            self._seen.add(one.at)
        # Where walls or fog could part the heroes, they keep together.
        if gives_sight(one) and (self._is_fogged or self._floor.walls):
            self._meeting_place = self._meeting_place or one.at

    def stand(self, one: C) -> C:
        floor, size = self._floor, self._size
        centre = self._near or (self._meeting_place if one.is_travelling else None)
        if (kind := (one.is_travelling, is_unseen(one), centre)) not in self._untried:
            ranks = _ranks(floor, size, is_hero=kind[0], aside=kind[1])
            self._untried[kind] = _around(floor, size, centre) if centre else ranks
        free = (
            at for at in self._untried[kind] if self._has_room(one, at) and self._suits(at, centre)
        )
        spot = next(free, centre or (floor.width / 2, floor.height / 2))
        if self._is_fogged and one.group and one.group not in self._groups:
            self._groups.add(one.group)
            self._untried[kind] = self._alike_first(spot, self._untried[kind])
        self.take(one := replace(one, at=spot))
        return one

    def _alike_first(self, first: Point, spots: Iterator[Point]) -> Iterator[Point]:
        """A group is all seen or all unseen if it can be, or it would have two turns."""
        beside = _around(self._floor, 2 * self._size, first)  # for when the ranks have too few
        near = [*islice(spots, _COMPARED), *islice(beside, _COMPARED)]
        seen = places_in_sight(self._floor, self._eyes, [first, *near])
        return chain(sorted(near, key=lambda at: (at in seen) != (first in seen)), spots)

    def _has_room(self, one: Combatant, at: Point) -> bool:
        if self._everyone.has_room(at):
            return True
        if is_unseen(one) or not self._seen.has_room(at):
            return False
        is_watched = one.is_travelling or not self._is_fogged
        return is_watched or bool(places_in_sight(self._floor, self._eyes, [at]))

    def _suits(self, at: Point, centre: Point | None) -> bool:
        if at == centre:
            return True
        floor = self._floor
        is_near = centre is None or is_way_clear(floor, centre, at)
        return is_near and _is_clear(floor, at) and not is_by_a_wall(floor, at, self._off_walls)
