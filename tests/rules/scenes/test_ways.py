"""The shortest way round walls, by worked examples and against a slow, plain method."""

import math
import random
from itertools import pairwise

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from combat.rules.engine.scene import Door, Obstacle, Scene, Wall
from combat.rules.scenes.geometry import open_floor
from combat.rules.scenes.geometry.known_floor import with_known
from combat.rules.scenes.geometry.ways import stop_on, way

CLOSE = 2


def floor_of(*walls, size=20, **more):
    made = (
        Wall(id=f"w{n}", start=one[0], end=one[1], kind=one[2] if len(one) > 2 else "wall")
        for n, one in enumerate(walls)
    )
    return Scene(width=size, height=size, walls=tuple(made), **more)


def room(left, top, right, bottom):
    return list(pairwise([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]))


def length(floor, start, end, **terms):
    found = way(floor, start, end, CLOSE, **terms)
    return found and found.length


@pytest.mark.parametrize(
    ("kind", "state", "far"),
    [
        *[("wall", None, 10), ("window", None, 10), ("low", None, 6), ("secret", None, 10)],
        *[("door", "closed", 10), ("door", "locked", 10), ("door", "open", 6)],
    ],
)
def test_what_blocks_a_move_is_gone_round(kind, state, far):
    doors = (Door(id="w0", state=state),) if state else ()
    floor = floor_of(((10, 0), (10, 9), kind), doors=doors)
    assert length(floor, (7, 5), (13, 5)) == pytest.approx(far, abs=0.02)


@pytest.mark.parametrize(("kind", "far"), [("scenery", 10), ("low", 10), ("tall", 2 + 2 * 5)])
def test_only_a_tall_obstacle_is_gone_round(kind, far):
    wagon = Obstacle(id=1, label="", shape="box", x=9, y=7, width=2, height=6, kind=kind)
    assert length(floor_of(obstacles=(wagon,)), (5, 10), (15, 10)) == pytest.approx(far, abs=0.02)


def test_nothing_slips_through_a_corner_round_the_floors_edge_or_onto_a_wall():
    assert length(floor_of(*room(5, 5, 10, 10)), (8, 8), (12, 12)) is None
    assert length(floor_of(((10, 0), (10, 20))), (5, 0), (15, 0)) is None
    assert length(floor_of(((10, 5), (10, 15))), (5, 10), (10, 10)) is None
    assert length(floor_of(((10, 5), (10, 15))), (5, 10), (9.99, 10)) == pytest.approx(4.99)


def test_one_who_was_put_on_a_wall_is_on_the_side_from_which_it_sees():
    floor = floor_of(((10, 0), (10, 20)))
    assert length(floor, (10, 5), (13, 5)) == pytest.approx(3, abs=0.02)
    assert length(floor, (10, 5), (7, 5)) is None


def test_a_players_way_keeps_to_the_known_floor():
    bend = shapely.box(0, 0, 10, 10) - shapely.box(4, 0, 6, 8)
    floor = with_known(floor_of(fog="manual"), bend, CLOSE)
    assert length(floor, (1, 4), (9, 4)) == 8
    assert length(floor, (1, 4), (9, 4), known_only=True) == pytest.approx(12, abs=0.1)
    assert length(floor, (1, 4), (5, 4), known_only=True) is None


def test_a_players_way_is_the_same_whatever_lies_in_the_fog():
    chance, seen = random.Random(1), ((5, 2), (5, 8))
    ways = set()
    for _ in range(6):
        unseen = [[(chance.uniform(11, 20), chance.uniform(0, 20)) for _ in "ab"] for _ in range(9)]
        walls = chance.sample([seen, *unseen, ((0, 9), (chance.uniform(12, 20), 9))], 11)
        floor = with_known(floor_of(*walls, fog="manual"), shapely.box(0, 0, 10, 10), CLOSE)
        ways.add(way(floor, (2, 5), (8, 5), CLOSE, known_only=True))
    assert len(ways) == 1
    assert ways.pop().length == pytest.approx(6 * math.sqrt(2), abs=0.02)


def test_a_move_along_a_wall_stops_on_its_own_side():
    floor = floor_of(((2, 10), (18, 10)))
    stop = stop_on(floor, way(floor, (1, 10), (19, 10), CLOSE), 8, CLOSE, False)
    assert length(floor, (1, 10), stop) == pytest.approx(8, abs=0.03)


def test_among_thousands_of_walls_only_the_near_ones_are_looked_at(monkeypatch):
    cells = [room(x, y, x + 3, y + 3) for x in range(5, 180, 5) for y in range(5, 180, 5)]
    floor = floor_of(*(wall for cell in cells for wall in cell), size=185)
    looked_at, build = [], open_floor.OpenFloor

    def counting(area, walls):
        looked_at.append(len(walls))
        return build(area, walls)

    monkeypatch.setattr(open_floor, "OpenFloor", counting)
    open_floor.open_floor.cache_clear()
    assert length(floor, (89, 91.5), (94, 91.5)) == pytest.approx(3 + math.sqrt(13), abs=0.03)
    assert length(floor, (89, 91.5), (96, 96)) is None
    assert 0 < sum(looked_at) < len(floor.walls) / 5


def plain_length(walls, start, end, size):
    """Every pair of places just off the walls' ends, and Dijkstra's method."""

    def side(a, b, c):
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    def is_clear(a, b):
        return not any(
            side(a, b, c) * side(a, b, d) <= 0 and side(c, d, a) * side(c, d, b) <= 0
            for c, d in walls
            if c != d
        )

    ring = [
        (1e-4 * math.cos(n * math.pi / 3 + 0.1), 1e-4 * math.sin(n * math.pi / 3 + 0.1))
        for n in range(6)
    ]
    ends = {end for wall in walls for end in wall}
    off = [(x + across, y + down) for x, y in sorted(ends) for across, down in ring]
    waiting = {at: math.inf for at in off if 0 <= min(at) <= max(at) <= size}
    waiting |= {end: math.inf, start: 0}
    while (far := waiting[here := min(waiting, key=waiting.get)]) < math.inf:
        if here == end:
            return far
        del waiting[here]
        for there, best in waiting.items():
            if far + math.dist(here, there) < best and is_clear(here, there):
                waiting[there] = far + math.dist(here, there)
    return None


CORNERS = st.tuples(st.integers(0, 4), st.integers(0, 4)).map(lambda at: (5 * at[0], 5 * at[1]))
PLACES = st.tuples(st.integers(0, 19), st.integers(0, 19)).map(
    lambda at: (at[0] + 0.37, at[1] + 0.52)
)


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.lists(st.tuples(CORNERS, CORNERS), min_size=3, max_size=7), PLACES, PLACES)
def test_a_way_is_as_short_as_a_plain_method_finds(walls, start, end):
    """On a coarse grid, so that walls share corners, overlap and have no length."""
    found, plain = way(floor_of(*walls), start, end, CLOSE), plain_length(walls, start, end, 20)
    assert (found is None) == (plain is None)
    if found:
        assert found.length == pytest.approx(plain, abs=0.05)
        lines = shapely.MultiLineString([wall for wall in walls if wall[0] != wall[1]])
        assert start == end or not shapely.LineString(found.points).intersects(lines)


def test_a_way_across_a_great_many_corners_is_found_without_looking_at_them_all(monkeypatch):
    cells = [room(x, y, x + 3, y + 3) for x in range(5, 70, 5) for y in range(5, 70, 5)]
    floor = floor_of(*(wall for cell in cells for wall in cell), size=75)
    shortest = length(floor, (4, 9), (69, 59), longest=100)
    monkeypatch.setattr(open_floor, "_PATIENCE", 5)
    monkeypatch.setattr(open_floor, "MOST_CORNERS", 40)
    assert (
        math.dist((4, 9), (69, 59)) < shortest <= length(floor, (4, 9), (69, 59)) < 1.3 * shortest
    )
