"""A town of 529 crooked rooms and 2,000 walls, and a route that passes through every room."""

import itertools
import random
from typing import Any

ROOM = 8  # yards, and so the length of a move
ACROSS = 23
SIDE = ROOM * ACROSS
WALLS = 2000
HEROES = 6
FOES = 40
NEAR_FOES = 6  # in the heroes' sight; the others are in the fog
GATE = "gate"  # a door of the first room
_HALLS = 100  # sides that are left out, for longer views
Point = tuple[float, float]
Room = tuple[int, int]

ROUTE: list[Point] = [
    ((column + 0.5) * ROOM, (row + 0.5) * ROOM)
    for row in range(ACROSS)
    for column in (range(ACROSS) if row % 2 == 0 else reversed(range(ACROSS)))
]


def place_of(number: int) -> Point:
    """Where a combatant starts. The first is the scout, who takes the route."""
    if number == 0:
        return ROUTE[0]
    if number < HEROES + NEAR_FOES:
        return 1.5 + number % 4 * 1.5, 1.5 + number // 4 * 2
    x, y = ROUTE[(number - HEROES) * len(ROUTE) // FOES]
    return x + 2, y + 2


def walls() -> list[dict[str, Any]]:
    """As `add_walls` takes them. Each side of a room has a doorway, and some have a door in it."""
    chance, rooms = random.Random(1), list(itertools.product(range(ACROSS), repeat=2))

    def crooked(step: int) -> float:
        return step * ROOM + (chance.uniform(-0.8, 0.8) if 0 < step < ACROSS else 0)

    corners = {
        (x, y): (crooked(x), crooked(y)) for x, y in itertools.product(range(ACROSS + 1), repeat=2)
    }
    sides: list[tuple[Room, Room]] = [((x, y), (x, y + 1)) for x, y in rooms if x]
    sides += [((x, y), (x + 1, y)) for x, y in rooms if y]
    gate = ((0, 1), (1, 1))
    sides.remove(gate)
    sides = [gate, *chance.sample(sides, len(sides) - _HALLS)]
    made: list[dict[str, Any]] = []
    doors = WALLS - 2 * len(sides)
    for first, last in sides:
        (x, y), (to_x, to_y) = corners[first], corners[last]
        shares = (0, chance.uniform(0.3, 0.38), chance.uniform(0.62, 0.7), 1)
        a, b, c, d = ((round(x + (to_x - x) * s, 3), round(y + (to_y - y) * s, 3)) for s in shares)
        made += [{"from": a, "to": b}, {"from": c, "to": d}]
        is_off_route = first[1] == last[1] and 0 < first[0] < ACROSS - 1
        if (first, last) == gate:
            made.append({"id": GATE, "from": b, "to": c, "kind": "door"})
        elif is_off_route and (doors := doors - 1) > 0:
            kind = chance.choice(["door", "door", "secret", "window", "low"])
            made.append({"from": b, "to": c, "kind": kind})
    return made
