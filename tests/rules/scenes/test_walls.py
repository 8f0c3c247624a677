"""The GM draws, changes and erases walls."""

import json
import math

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from combat.rules.refusal import Malformed
from combat.rules.scenes.walls import MOST_WALLS
from combat.table.commands.envelope import read_json
from tests.support.rehearsal import ANN, Table, hero


def laid(rules="deadlands"):
    table = Table(hero("Ada", seat="ann"), rules=rules)
    table.do("lay_mat", width=40, height=40)
    return table


def room(table, left, top, right, bottom):
    corners = [[left, top], [right, top], [right, bottom], [left, bottom], [left, top]]
    table.do("draw_walls", corners=corners)


def on_line(table, x):
    """What stands along an upright line, from the top down."""
    upright = [wall for wall in table.state.scene.walls if wall.start[0] == wall.end[0] == x]
    return sorted((*sorted((wall.start[1], wall.end[1])), wall.kind) for wall in upright)


def ids_of(table, kind):
    return [wall.id for wall in table.state.scene.walls if wall.kind == kind]


def closed_areas(table):
    lines = shapely.union_all(
        [shapely.LineString([w.start, w.end]) for w in table.state.scene.walls]
    )
    return sorted(round(face.area, 1) for face in shapely.polygonize([lines]).geoms)


def two_rooms(rules="deadlands"):
    table = laid(rules)
    room(table, 2, 2, 10, 10)
    room(table, 10, 2, 20, 10)
    table.do("draw_walls", corners=[[10, 5], [10, 7]], kind="door")
    return table


def test_added_walls_keep_their_ids_and_the_rest_are_given_free_ones():
    table, line = laid(), {"from": [1, 1], "to": [5, 1]}
    door = {"id": "w1", "kind": "door", "state": "locked"}
    table.do("add_walls", walls=[line, line | door, line | {"kind": "secret", "state": "open"}])
    scene = table.state.scene
    assert [wall.id for wall in scene.walls] == ["w2", "w1", "w3"]
    found = [(door.id, door.state, door.is_found) for door in scene.doors]
    assert found == [("w1", "locked", False), ("w3", "open", True)]


@pytest.mark.parametrize(
    ("wall", "cause"),
    [
        ({"id": "w1"}, "“w1” is taken"),
        ({"state": "open"}, "Only a door has a state"),
        ({"kind": "hedge"}, "kind must be"),
        ({"from": [700, 70], "to": [700, 140]}, "off the floor, which is 40 by 40"),
        ({"from": [math.inf, 1]}, "must be a number"),
    ],
)
def test_one_bad_wall_refuses_them_all(wall, cause):
    table, line = two_rooms(), {"from": [1, 1], "to": [5, 1]}
    before = table.state.scene
    assert cause in table.refuses("add_walls", walls=[line, line | wall]).reason
    assert table.state.scene is before


def test_a_whole_scene_of_walls_fits_one_command_and_one_more_is_refused():
    walls = [
        {"id": f"wall-{n}", "from": [n / 131, 1 / 3], "to": [n / 131, 2 / 3], "kind": "wall"}
        for n in range(MOST_WALLS)
    ]
    table = laid()
    sent = read_json(json.dumps({"do": "add_walls", "walls": walls}).encode())
    table.do("add_walls", walls=sent["walls"])
    full = "A scene holds at most 5,000 walls, and that would make 5,001."
    assert table.refuses("add_walls", walls=[{"from": [1, 9], "to": [5, 9]}]).reason == full
    assert table.refuses("draw_walls", corners=[[1, 9], [5, 9]]).reason == full
    with pytest.raises(Malformed, match="1,000 at a time"):
        read_json(json.dumps({"do": "add_walls", "walls": walls * 3}))
    with pytest.raises(Malformed, match="the most is 100 kB"):
        read_json(json.dumps({"do": "say", "text": "add_walls", "walls": walls}))


@pytest.mark.parametrize("rules", ["deadlands", "toys"])
def test_rooms_share_a_side_and_a_door_is_cut_into_it(rules):
    table = two_rooms(rules)
    assert on_line(table, 10) == [(2, 5, "wall"), (5, 7, "door"), (7, 10, "wall")]
    room(table, 10, 0, 30, 14)
    kept = [(0, 2, "wall"), (2, 5, "wall"), (5, 7, "door"), (7, 10, "wall"), (10, 14, "wall")]
    assert on_line(table, 10) == kept


def test_a_door_opens_twin_walls_and_leaves_no_crack_between_them():
    table = laid()
    room(table, 2, 2, 10, 10)
    room(table, 10.1, 2, 20.1, 10)
    table.do("draw_walls", corners=[[10, 5], [10, 7]], kind="door")
    assert on_line(table, 10.1) == [(2, 5, "wall"), (7, 10, "wall")]
    assert closed_areas(table) == [64, 80.2]


def test_the_pieces_of_a_locked_door_stay_locked():
    table = two_rooms()
    table.do("change_walls", walls=ids_of(table, "door"), state="locked")
    table.do("draw_walls", corners=[[10, 5.5], [10, 6]], kind="window")
    locked = [door.id for door in table.state.scene.doors if door.state == "locked"]
    assert (len(locked), locked) == (2, ids_of(table, "door"))


def test_a_secret_door_is_found_by_opening_and_can_be_hidden_again():
    table = two_rooms()
    door, found = ids_of(table, "door"), []
    for change in ({"kind": "secret"}, {"state": "open"}, {"state": "closed"}, {"kind": "secret"}):
        table.do("change_walls", walls=door, **change)
        found.append(any(one.is_found for one in table.state.scene.doors))
    assert found == [False, True, True, False]
    table.do("change_walls", walls=door, kind="wall")
    assert not table.state.scene.doors
    assert "Only a door" in table.refuses("change_walls", walls=door, state="open").reason


def test_moving_walls_and_corners_keeps_rooms_closed():
    table = two_rooms()
    table.do("move_walls", walls=ids_of(table, "door"), offset=[0, 2])
    assert on_line(table, 10) == [(2, 7, "wall"), (7, 9, "door"), (9, 10, "wall")]
    side = [wall.id for wall in table.state.scene.walls if wall.start[0] == wall.end[0] == 10]
    table.do("move_walls", walls=side, offset=[2, 0])
    assert closed_areas(table) == [64, 80]
    table.do("move_corner", at=[20, 10], to=[20, 2])
    assert closed_areas(table) == [32, 80]
    assert all(wall.start != wall.end for wall in table.state.scene.walls)


def test_erasing_takes_a_door_with_its_state_and_a_stale_pick_changes_nothing():
    table = two_rooms()
    door = ids_of(table, "door")
    table.do("change_walls", walls=door, state="open")
    table.do("remove_walls", walls=door)
    assert (on_line(table, 10), table.state.scene.doors) == ([(2, 5, "wall"), (7, 10, "wall")], ())
    assert "no such wall" in table.refuses("remove_walls", walls=["w1", *door]).reason


def test_each_change_is_one_step_to_undo():
    table, states = two_rooms(), []
    door = ids_of(table, "door")
    for do, arguments in (
        ("change_walls", {"walls": door, "kind": "secret", "state": "open"}),
        ("draw_walls", {"corners": [[10, 6], [10, 9]], "kind": "window"}),
        ("move_walls", {"walls": ["w1", "w4"], "offset": [-1, -1]}),
        ("reveal", {"room": [5, 5]}),
        ("remove_walls", {"walls": ["w1", "w3", *door]}),
    ):
        states.append(table.state)
        table.do(do, **arguments)
        assert table.state != states[-1]
    for state in reversed(states):
        table.do("undo")
        assert table.state == state


def test_no_player_is_told_of_building():
    table = two_rooms()
    table.do("set_scene", fog="manual")
    table.do("add_obstacle", label="Altar", kind="tall", x=30, y=30, width=2, height=2)
    table.do("move_obstacle", obstacle=1, x=31, y=31)
    assert table.log(ANN) == laid().log(ANN)


places = st.tuples(st.floats(0, 3), st.floats(0, 3))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.tuples(places, places, places), st.floats(0.2, 0.4), st.floats(0.5, 0.8))
def test_doors_and_partitions_on_slanted_walls_leave_no_crack(nudges, near, far):
    a, b, c = (
        (x + dx, y + dy)
        for (x, y), (dx, dy) in zip([(2, 2), (30, 5), (9, 30)], nudges, strict=True)
    )

    def towards(end, share):
        return [round(one + (other - one) * share, 2) for one, other in zip(a, end, strict=True)]

    table = laid()
    table.do("draw_walls", corners=[a, b, c, a])
    table.do("draw_walls", corners=[towards(b, 0.9), towards(c, 0.9)])
    table.do("draw_walls", corners=[towards(b, near), towards(b, far)], kind="door")
    table.do("draw_walls", corners=[a, b])
    assert len([area for area in closed_areas(table) if area]) == 2
    door = next(wall for wall in table.state.scene.walls if wall.is_door)
    middle = shapely.LineString([door.start, door.end]).centroid
    lines = (shapely.LineString([wall.start, wall.end]) for wall in table.state.scene.walls)
    assert sum(line.distance(middle) < 0.5 for line in lines) == 1


@pytest.mark.parametrize("rules", ["deadlands", "toys"])
@pytest.mark.parametrize("fog", ["off", "manual"])
def test_nobody_arrives_inside_a_wall(rules, fog):
    table, foes = laid(rules), {"sheet": {"name": "Bandit", "side": "foes"}, "count": 3}
    table.do("set_scene", fog=fog)
    table.do("add", **foes)
    (x,) = {one.at[0] for one in table.state.combatants.values() if one.is_foe}
    table.do("clear_fallen", standing=True)
    table.do("draw_walls", corners=[[x, 0], [x, 40]])
    table.do("add", **foes)
    away = [abs(one.at[0] - x) > 1 for one in table.state.combatants.values() if one.is_foe]
    assert away == [True] * 3
