"""What the heroes know follows from what they saw, and from nothing else."""

import math
import random
from dataclasses import replace
from itertools import pairwise

import pytest
import shapely
from hypothesis import example, given
from hypothesis import strategies as st

from combat.rules.engine.scene import Door, Patch, Wall
from combat.rules.scenes.geometry import known_floor
from combat.rules.scenes.geometry.known_floor import (
    fault_in,
    is_known,
    known_in,
    rescaled,
    room_at,
    shape_of,
    with_known,
    with_seen,
    without_known,
)
from combat.rules.scenes.geometry.known_walls import door_behind, known_obstacles, known_walls
from combat.rules.scenes.geometry.visibility import visible_from
from tests.support.floors_with_walls import (
    CLOSE,
    explored,
    fewer_examples,
    floor_of,
    floors,
    obstacle,
    room,
    spots,
)

eyes = st.lists(spots, min_size=1, max_size=3)


def whole(floor, rim=False):
    return known_in(floor, (0, 0, floor.width, floor.height), CLOSE, rim)


def as_sent(floor, looks):
    floor = explored(floor, *looks)
    bright = [visible_from(floor, eye).wkb for eye in looks]
    return floor.known, bright, known_walls(floor).every, known_obstacles(floor, CLOSE)


def drawn(floor):
    return [(one.start, one.end, one.kind) for one in sorted(known_walls(floor).every)]


def between(a, b, share):
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def rebuilt_in_the_fog(floor, seen, chance):
    """With walls that are longer, split, given secret doors, added to, turned and shuffled."""

    def is_fogged(a, b):
        """It may start on a seen wall, but leads away from what is seen."""
        if seen.intersection(shapely.LineString([a, b])).length > 1e-4:  # a very thin ray
            return False
        return not seen.dwithin(
            shapely.LineString([between(a, b, 0.01 / math.dist(a, b)), b]), 0.003
        )

    walls, opened = [], {door.id for door in floor.doors if door.state == "open"}
    for wall in floor.walls:
        a, b = chance.sample([wall.start, wall.end], 2)
        if wall.kind != "wall" or a == b:
            walls.append(wall if wall.id in opened else replace(wall, start=a, end=b))
            continue
        if is_fogged(b, longer := between(a, b, 1.25)):
            b = longer
        cuts = [a, between(a, b, 0.25), between(a, b, 0.375), b]
        for at, kind in enumerate(["wall", "secret", "wall"]):
            walls.append(Wall(id=f"{wall.id}-{at}", start=cuts[at], end=cuts[at + 1], kind=kind))
        for number, foot in enumerate(cuts):
            far = (foot[0] + chance.randint(-6, 6), foot[1] + chance.randint(1, 6))
            if is_fogged(foot, far):
                kind = chance.choice(["wall", "door", "window"])
                walls.append(Wall(id=f"{wall.id}+{number}", start=foot, end=far, kind=kind))
    chance.shuffle(walls)
    things = [replace(one, id=7) for one in floor.obstacles]
    x, y = chance.randint(0, 22), chance.randint(0, 22)
    if not seen.dwithin(shapely.box(x, y, x + 2, y + 2), 0.01):
        things.insert(0, obstacle(x, y, 2, 2, chance.choice(["tall", "low", "scenery"])))
    return replace(floor, walls=tuple(walls), obstacles=tuple(things))


@fewer_examples
@given(floors(8), eyes, st.integers(0, 999))
def test_floors_that_differ_only_in_the_fog_are_known_alike(floor, looks, seed):
    seen = shapely.union_all([*(visible_from(floor, eye) for eye in looks), *shapely.points(looks)])
    other = rebuilt_in_the_fog(floor, seen, random.Random(seed))
    assert repr(as_sent(other, looks)) == repr(as_sent(floor, looks))


@fewer_examples
@given(floors(8), eyes)
@example(floor_of(((12, 20), (4, 20)), ((12, 12), (24, 24))), [(21.608, 0.005)])
def test_what_is_known_is_what_was_seen(floor, looks):
    floor = explored(floor, *looks)
    seen, known = shapely.union_all([visible_from(floor, eye) for eye in looks]), whole(floor)
    assert fault_in(floor.known) is None
    assert known.difference(seen.buffer(0.002)).area < 1e-6
    assert seen.difference(known.buffer(0.002)).area < 0.01
    assert whole(floor, rim=True).difference(seen.buffer(CLOSE / 8, quad_segs=32)).area < 1e-6
    for wall in known_walls(floor).every:
        assert seen.buffer(0.01).covers(shapely.LineString([wall.start, wall.end]))
    assert explored(floor, *looks) is floor
    assert with_seen(floor, [visible_from(floor, eye) for eye in looks], CLOSE) is floor


def test_patches_meet_without_a_seam_and_a_change_touches_only_its_own():
    floor = explored(floor_of(size=(64, 64)), (5, 5))
    assert len(floor.known) == 16
    assert (
        whole(floor).wkt == whole(floor, rim=True).wkt == "POLYGON ((0 0, 0 64, 64 64, 64 0, 0 0))"
    )
    after = without_known(floor, shapely.box(18, 18, 20, 20), CLOSE)
    changed = [new.id for old, new in zip(floor.known, after.known, strict=True) if old is not new]
    assert changed == ["1,1,16"]
    assert [is_known(after, at) for at in [(19, 19), (18, 19), (16, 16)]] == [False, True, True]
    assert without_known(after, shapely.box(18, 18, 20, 20), CLOSE) is after
    assert without_known(after, shapely.box(-9, -9, 99, 99), CLOSE).known == ()


def test_what_was_seen_and_then_concealed_is_learnt_again():
    floor = floor_of(((12, 8), (12, 16)))
    sights = [visible_from(floor, (5, 12))]
    seen = with_seen(floor, sights, CLOSE)
    assert with_seen(seen, sights, CLOSE) is seen
    concealed = without_known(seen, shapely.box(1, 17, 3, 19), CLOSE)
    assert with_seen(concealed, sights, CLOSE) == seen != concealed


def test_an_area_with_many_corners_is_known_whole():
    disc = shapely.Point(30, 30).buffer(25, quad_segs=200)
    known = whole(with_known(floor_of(size=(64, 64)), disc, CLOSE))
    assert known.hausdorff_distance(disc) < 0.001


def test_an_outline_that_crosses_itself_or_leaves_the_floor_is_mended():
    bow = shapely.Polygon([(-4, 0), (12, 8), (12, 0), (-4, 8)])
    assert whole(with_known(floor_of(), bow, CLOSE)).area == 32 + 8
    floor = floor_of()
    for nothing in (shapely.Polygon([(1, 1), (2, 2), (3, 3)]), shapely.box(30, 30, 40, 40)):
        assert with_known(floor, nothing, CLOSE) is floor


def test_a_huge_floor_has_larger_patches_and_a_resized_one_keeps_what_is_known():
    small = explored(floor_of(*room(4, 4, 20, 12)), (8, 8))
    huge = with_known(
        replace(small, width=2000, height=2000), shapely.box(0, 99, 2000, 2000), CLOSE
    )
    assert len(huge.known) == 16 * 16
    assert known_in(huge, (0, 0, 50, 50), CLOSE, rim=False).equals(shapely.box(4, 4, 20, 12))
    doubled = rescaled(replace(small, width=48, height=48), 2, CLOSE)
    assert whole(doubled).equals(shapely.box(8, 8, 40, 24))


@pytest.mark.parametrize("has_holes", [False, True])
def test_a_patch_with_too_many_corners_loses_some_and_gains_no_floor(has_holes, monkeypatch):
    monkeypatch.setattr(known_floor, "MOST_CORNERS", 400)
    angles = [math.tau * step / 900 for step in range(900)]
    reach = [7 + 0.5 * (step % 2) for step in range(900)]
    area = shapely.Polygon(
        [
            (8 + far * math.cos(a), 8 + far * math.sin(a))
            for far, a in zip(reach, angles, strict=True)
        ]
    )
    if has_holes:
        posts = [shapely.box(x, y, x + 0.1, y + 0.1) for x in range(2, 14) for y in range(2, 14)]
        area = shapely.box(1, 1, 15, 15) - shapely.union_all(posts)
    floor = with_known(floor_of(), area, CLOSE)
    known = shape_of(floor.known[0])
    assert shapely.get_num_coordinates(known) <= known_floor.MOST_CORNERS
    assert area.buffer(0.002).covers(known)
    assert known.area > (0.4 if has_holes else 0.85) * area.area


@pytest.mark.parametrize(
    ("name", "outline", "fault"),
    [
        ("0,0", "POLYGON ((0 0,0 1,1 1,0 0))", "names no square"),
        ("99,0,16", "POLYGON ((0 0,0 1,1 1,0 0))", "names no square"),
        ("0,0,32", "POLYGON ((0 0,0 1,1 1,0 0))", "not of one size"),
        ("1,1,16", "POLYGON ((0 0,0 1,1 1,0 0))", "same id"),
        ("1,0,16", "POLYGON ((0 0,0 1,1 1,0 0))", "outside its square"),
        ("0,0,16", "POINT (1 1)", "not an area"),
        ("0,0,16", "POLYGON ((0 0,0 1,1 1))", "not an area"),
        ("0,0,16", "POLYGON ((0 0,1 1,1 0,0 1,0 0))", "not an area"),
        ("0,0,16", "POLYGON ((0 0,0 nan,1 1,0 0))", "not an area"),
        ("0,0,16", "POLYGON ((" + "0 0," * 9000 + "0 0))", "too many corners"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_patches_from_a_file_are_named(name, outline, fault):
    good = Patch(id="1,1,16", outline="POLYGON ((16 16,16 17,17 17,16 16))")
    assert fault in fault_in([good, Patch(id=name, outline=outline)])


HOUSE = (
    ((0, 4), (24, 4)),
    ((0, 12), (24, 12)),
    ((20, 4), (20, 6)),
    ((20, 6), (20, 8), "door"),
    ((20, 8), (20, 9)),
    ((20, 9), (20, 11), "secret"),
    ((20, 11), (20, 12)),
    ((8, 12), (8, 20)),
)


def test_players_walls_are_clipped_and_merged_and_a_secret_door_is_wall():
    assert drawn(explored(floor_of(*HOUSE), (8, 8))) == [
        ((0, 4), (20, 4), "wall"),
        ((0, 12), (20, 12), "wall"),
        ((20, 4), (20, 6), "wall"),
        ((20, 6), (20, 8), "door"),
        ((20, 8), (20, 12), "wall"),
    ]


@pytest.mark.parametrize("fog", ["off", "sight"])
def test_a_lock_does_not_show_and_a_secret_door_only_once_it_is_found(fog):
    floor = explored(floor_of(*HOUSE, fog=fog), (8, 8))
    locked = replace(floor, doors=(Door(id="w3", state="locked"), Door(id="w5", state="locked")))
    assert known_walls(locked).every == known_walls(floor).every
    behind = [door_behind(floor, wall.id) for wall in known_walls(floor).every]
    assert [door.id for door in behind if door] == ["w3"]
    assert door_behind(floor, "w5") is None
    for state in ("open", "closed"):
        found = replace(floor, doors=(Door(id="w5", state=state, is_found=True),))
        (door,) = (wall for wall in known_walls(found).every if wall.start == (20, 9))
        assert (door.kind, door.state) == ("door", state)
        assert door_behind(found, door.id).id == "w5"


@pytest.mark.parametrize("fog", ["off", "sight"])
def test_a_secret_door_in_a_slanting_wall_leaves_no_kink(fog):
    a, b, c, d = (0, 2), (7, 4.042), (9, 4.625), (24, 9)
    floor = explored(floor_of((a, b), (b, c, "secret"), (c, d), fog=fog), (8, 18))
    assert as_sent(floor, [(8, 18)]) == as_sent(floor_of((a, d), fog=fog), [(8, 18)])


@pytest.mark.parametrize("fog", ["off", "sight"])
def test_a_round_tower_of_many_short_walls_keeps_its_shape(fog):
    angles = [math.tau * step / 400 for step in range(401)]
    ring = [(round(12 + 6 * math.cos(a), 3), round(12 + 6 * math.sin(a), 3)) for a in angles]
    floor = explored(floor_of(*pairwise(ring), fog=fog), (12, 12))
    sent = shapely.MultiLineString([wall[:2] for wall in drawn(floor)])
    assert shapely.hausdorff_distance(sent, shapely.LineString(ring), densify=0.5) < 0.01
    assert sent.length == pytest.approx(math.tau * 6, rel=0.01)


def test_an_obstacle_is_sent_only_as_far_as_it_is_known():
    def known(*things):
        return known_obstacles(explored(floor_of(*HOUSE, obstacles=things), (8, 8)), CLOSE)

    (crate,) = known(obstacle(2, 5, 2, 2, "low", "round"))
    assert (crate.label, crate.shape, crate.x, crate.width, crate.parts) == (
        "wagon",
        "round",
        2,
        2,
        (),
    )
    assert known(obstacle(4, 10, 2, 5, "scenery")) == known(obstacle(4, 10, 2, 9, "scenery"))
    (face,) = known(obstacle(12, 6, 3, 4))
    assert (face,) == known(obstacle(12, 6, 7, 4))
    assert face.x == 12 < face.x + face.width <= 12 + CLOSE / 8
    for kind in ("scenery", "low", "tall"):
        assert known(obstacle(2, 12, 2, 2, kind)) == (), "it leans on the far side of the wall"


def test_a_room_is_bounded_by_open_doors_and_windows_and_small_gaps():
    walls = [
        ((4, 4), (11.8, 4)),
        ((12, 4.1), (12, 8), "door"),
        ((12, 8.3), (12, 12.4), "window"),
        ((12.2, 12), (4, 12)),
        ((4, 12), (4, 4.2)),
        ((4, 8), (12, 8), "low"),
    ]
    floor = floor_of(*walls, doors=(Door(id="w1", state="open"),))
    assert room_at(floor, (6, 6)).area == pytest.approx(64, abs=0.1)
    assert room_at(floor, (20, 20)).area == pytest.approx(24 * 24 - 64, abs=0.1)
    assert room_at(floor_of(*walls[:3]), (6, 6)) is None
    assert room_at(floor_of(), (6, 6)) is None
    assert room_at(floor_of(((0.2, 6), (24, 6))), (3, 3)).equals(shapely.box(0, 0, 24, 6))
