"""Sight and barriers: worked examples, and a slow, plain method to check them against."""

import math
import random
from dataclasses import replace
from fractions import Fraction

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from combat.rules.engine.scene import Door
from combat.rules.scenes.geometry.barriers import (
    blocking_moves,
    crossed,
    is_line_clear,
    is_way_clear,
    standpoint,
    stop_short,
)
from combat.rules.scenes.geometry.layout import corners_of
from combat.rules.scenes.geometry.visibility import can_see, visible_from
from tests.support.floors_with_walls import (
    SIDE,
    fewer_examples,
    floor_of,
    floors,
    lattice,
    obstacle,
    room,
    spots,
)


def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def touch(a, b, c, d):
    """In exact arithmetic."""
    for axis in (0, 1):
        if max(a[axis], b[axis]) < min(c[axis], d[axis]):
            return False
        if max(c[axis], d[axis]) < min(a[axis], b[axis]):
            return False
    a, b, c, d = ([int(Fraction(value) * 2**80) for value in at] for at in (a, b, c, d))
    return turn(a, b, c) * turn(a, b, d) <= 0 and turn(c, d, a) * turn(c, d, b) <= 0


def opaque(floor):
    opened = {door.id for door in floor.doors if door.state == "open"}
    found = [
        (wall.start, wall.end)
        for wall in floor.walls
        if wall.kind not in {"window", "low"} and wall.id not in opened and wall.start != wall.end
    ]
    for one in floor.obstacles:
        corners = corners_of(one).tolist()
        found += zip(corners, corners[1:] + corners[:1], strict=True)
    return found


def assert_plainly_so(floor, eye, targets):
    seen, blockers, stands = visible_from(floor, eye), opaque(floor), standpoint(floor, eye)
    assert seen.is_valid
    for at in targets:
        is_clear = not any(touch(stands, standpoint(floor, at), *one) for one in blockers)
        assert is_line_clear(floor, eye, at) == is_line_clear(floor, at, eye) == is_clear
        beyond = math.dist(eye, at) - (floor.sight or math.inf)
        if abs(beyond) > 0.03 and not seen.boundary.dwithin(shapely.Point(at), 0.003):
            # An edge-on wall, or the very tip of one, stops a line but hides no area.
            aside = (at[0] + 1e-4, at[1] + 0.37e-4)
            is_clear = is_clear or not any(touch(stands, aside, *one) for one in blockers)
            if not seen.is_empty:
                assert seen.covers(shapely.Point(at)) == (is_clear and beyond < 0), at


def scattered(chance, count, side=SIDE):
    return [
        (chance.uniform(0.1, side - 0.1), chance.uniform(0.1, side - 0.1)) for _ in range(count)
    ]


@fewer_examples
@given(floors(), spots, st.lists(lattice, max_size=6), st.integers(0, 999))
def test_sight_agrees_with_a_line_to_every_spot(floor, eye, targets, seed):
    assert_plainly_so(floor, eye, targets + scattered(random.Random(seed), 20))


def test_sight_agrees_among_more_walls_than_are_taken_at_first():
    chance = random.Random(1)
    walls = [
        ((x, y), (x + chance.uniform(-1, 1), y + chance.uniform(-1, 1)))
        for x, y in scattered(chance, 500, 60)
    ]
    floor, eye = floor_of(*walls, size=(60, 60)), (30, 30)
    assert visible_from(floor, eye).hausdorff_distance(shapely.Point(eye)) > 20
    assert_plainly_so(floor, eye, scattered(chance, 120, 60))


def test_a_wall_casts_its_shadow_to_the_edge():
    seen = visible_from(floor_of(((12, 10), (12, 14))), (6, 12))
    assert seen.wkt == "POLYGON ((0 0, 0 24, 24 24, 24 18, 12 14, 12 10, 24 6, 24 0, 0 0))"


@pytest.mark.parametrize(
    ("kind", "state", "sees", "walks", "names"),
    [
        ("wall", None, False, False, ["a wall"]),
        ("door", "closed", False, False, ["a door"]),
        ("door", "locked", False, False, ["a door"]),
        ("door", "open", True, True, []),
        ("secret", "locked", False, False, ["a wall"]),
        ("secret", "open", True, True, []),
        ("window", None, True, False, ["a window"]),
        ("low", None, True, True, ["a low wall"]),
    ],
)
def test_what_each_kind_blocks(kind, state, sees, walks, names):
    doors = (Door(id="w0", state=state),) if state else ()
    floor, a, b = floor_of(((12, 0), (12, 24), kind), doors=doors), (6, 12), (18, 12)
    assert is_line_clear(floor, a, b) == visible_from(floor, a).covers(shapely.Point(b)) == sees
    assert is_way_clear(floor, a, b) == (not blocking_moves(floor, (*a, *b))) == walks
    assert [one.name for one in crossed(floor, a, b)] == names
    assert stop_short(floor, a, b) == (b if walks else (11.95, 12))


def test_barriers_on_a_line_come_nearest_first_and_scenery_is_none():
    things = obstacle(4, 10, 2, 4, "low", label=""), obstacle(8, 10, 2, 4, "scenery", id=2)
    floor = floor_of(((12, 0), (12, 24), "window"), obstacles=things)
    names = [one.name for one in crossed(floor, (18, 12), (1, 12))]
    assert names == ["a window", "a low obstacle", "a low obstacle"]


def test_nothing_slips_through_a_shared_corner():
    floor = floor_of(*room(4, 4, 12, 12))
    assert not is_line_clear(floor, (8, 8), (16, 16))
    assert not is_way_clear(floor, (16, 0), (8, 8))
    assert visible_from(floor, (8, 8)).equals(shapely.box(4, 4, 12, 12))


@pytest.mark.parametrize("end", [(10, 13.333), (10, 13.334)])
def test_nothing_slips_through_a_joint_that_rounding_left_open(end):
    floor = floor_of(((0, 10), (24, 18)), ((10, 0), end))
    assert not is_line_clear(floor, (7, 12.3332), (13, 14.3332))
    assert visible_from(floor, (7, 12.3332)).bounds[2] == 10


@pytest.mark.parametrize("wall", [((12, 0), (12, 24)), ((0, 12), (24, 12)), ((0, 0), (24, 24))])
def test_a_token_on_a_wall_is_on_one_side_of_it(wall):
    floor, on, sides = floor_of(wall), (12, 12), [(18, 6), (6, 18)]
    assert visible_from(floor, on).area == SIDE * SIDE / 2
    sees = [is_line_clear(floor, on, side) for side in sides]
    assert sorted(sees) == [False, True]
    assert [is_way_clear(floor, side, on) for side in sides] == sees
    assert [visible_from(floor, on).covers(shapely.Point(side)) for side in sides] == sees


@pytest.mark.parametrize("corner", [(0, 0), (24, 0), (24, 24), (0, 24)])
def test_a_token_in_the_corner_of_a_walled_floor_is_inside(corner):
    assert visible_from(floor_of(*room(0, 0, 24, 24)), corner).area == SIDE * SIDE


def test_a_wall_with_no_length_blocks_nothing_and_a_doubled_one_no_more():
    assert is_line_clear(floor_of(((12, 12), (12, 12))), (6, 12), (18, 12))
    once = floor_of(((12, 8), (12, 16)))
    twice = floor_of(((12, 8), (12, 14)), ((12, 16), (12, 10)), ((12, 8), (12, 14)))
    assert visible_from(twice, (5, 9)).wkb == visible_from(once, (5, 9)).wkb


def test_a_round_obstacle_hides_less_than_its_box_and_may_overhang():
    box, barrel = (floor_of(obstacles=(obstacle(-4, 8, 8, 8, shape=s),)) for s in ("box", "round"))
    assert not is_line_clear(box, (1, 6), (6, 11))
    assert is_line_clear(barrel, (1, 6), (6, 11))
    assert not is_line_clear(barrel, (1, 6), (1, 18))
    assert visible_from(barrel, (1, 6)).bounds == (0, 0, 24, 24)


def test_a_token_inside_a_tall_obstacle_is_shut_in():
    floor = floor_of(obstacles=(obstacle(8, 8, 4, 4),))
    assert visible_from(floor, (9, 9)).equals(shapely.box(8, 8, 12, 12))
    assert not is_way_clear(floor, (9, 9), (2, 2))


def test_night_shortens_sight():
    night = floor_of(sight=5)
    assert visible_from(night, (12, 12)).area == pytest.approx(math.pi * 25, rel=0.005)
    assert can_see(night, (12, 12), (15, 16))
    assert not can_see(night, (12, 12), (15, 16.01))
    assert can_see(replace(night, sight=None), (12, 12), (15, 16.01))


@fewer_examples
@given(floors(6), spots, spots)
def test_a_push_never_ends_beyond_a_barrier(floor, a, b):
    stop = stop_short(floor, a, b)
    assert is_way_clear(floor, a, stop)
    assert (stop == b) == is_way_clear(floor, a, b)
