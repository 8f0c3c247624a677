"""The GM reveals and conceals floor, and it keeps its place when the scene changes."""

import math

import pytest

from combat.rules.scenes.geometry.known_floor import is_known, shape_of
from tests.rules.scenes.test_walls import laid, two_rooms
from tests.support.rehearsal import ANN

STAR = [
    [20 + 10 * math.sin(n * 0.8 * math.pi), 20 - 10 * math.cos(n * 0.8 * math.pi)] for n in range(5)
]


def known(table):
    return sum(shape_of(patch).area for patch in table.state.scene.known)


def fogged(table):
    table.do("set_scene", fog="manual")
    return table


@pytest.mark.parametrize(
    ("where", "area"),
    [
        ({"area": [[0, 0], [10, 0], [10, 10], [0, 10]]}, 100),
        ({"area": [[0, 0], [0, 10], [0, 10], [10, 10], [10, 0], [0, 0]]}, 100),
        ({"area": [[0, 0], [10, 10], [10, 0], [0, 10]]}, 50),  # a bow tie
        ({"area": STAR}, 112.26),  # with its middle
        ({"area": [[-90, -90], [10, -90], [10, 10], [-90, 10]]}, 100),
        ({"stroke": [[5, 5]], "radius": 2}, 4 * math.pi),
        ({"stroke": [[5, 5], [15, 5], [10, 5]], "radius": 1}, 20 + math.pi),
        ({"room": [3, 3]}, 64),
        ({"all": True}, 1600),
    ],
)
def test_reveal_adds_just_that_floor_and_conceal_takes_it_away(where, area):
    table = fogged(two_rooms())
    told = table.log(ANN)
    table.do("reveal", **where)
    assert known(table) == pytest.approx(area, abs=0.4)
    table.do("reveal", all=True)
    table.do("conceal", **where)
    assert known(table) == pytest.approx(1600 - area, abs=0.4)
    assert table.log(ANN) == told


@pytest.mark.parametrize(
    ("where", "cause"),
    [
        ({}, "Give one area"),
        ({"area": [[0, 0], [5, 5]]}, "needs at least 3"),
        ({"area": [[0, 0], [5, 5], [9, 9]]}, "enclose nothing"),
        ({"area": [[1, 1]] * 3}, "enclose nothing"),
        (
            {"area": [[20 + 9 * math.sin(3 * n), 20 + 9 * math.cos(3 * n)] for n in range(200)]},
            "itself",
        ),
        ({"room": [3, 3]}, "Walls do not close that off"),
    ],
)
def test_what_names_no_floor_is_refused(where, cause):
    assert cause in fogged(laid()).refuses("reveal", **where).reason


@pytest.mark.parametrize(("rules", "sight"), [("deadlands", 10), ("toys", 360)])
def test_sight_is_typed_as_any_length_and_can_be_lifted(rules, sight):
    table = laid(rules)
    table.do("set_sight", distance="30 ft")
    table.do("set_scene", fog="sight")
    assert table.state.scene.sight == sight
    table.do("set_scene", sight=None)
    assert (table.state.scene.fog, table.state.scene.sight) == ("sight", None)


def explored():
    table = fogged(two_rooms())
    table.do("set_scene", sight=6)
    table.do("change_walls", walls=["w8"], kind="secret", state="open")
    table.do("reveal", room=[3, 3])
    return table


def test_a_new_scale_keeps_walls_doors_sight_and_fog_on_their_spots():
    table = explored()
    was = table.state.scene
    table.do("rescale_scene", length="20")
    now = table.state.scene
    assert [(2 * w.end[0], 2 * w.end[1]) for w in now.walls] == [w.end for w in was.walls]
    assert (now.doors, now.sight, known(table)) == (was.doors, 3, pytest.approx(16, abs=0.1))
    assert (is_known(now, (4.9, 4.9)), is_known(now, (5.1, 4.9))) == (True, False)


def test_a_new_size_or_picture_keeps_them_and_says_so():
    table = explored()
    was = table.state.scene
    assert "beyond the edge: 1 wall." in table.preview("reshape_scene", width="15").note
    said = table.preview("reshape_scene", picture="cave").note
    assert said.endswith("shows there: 9 walls and the floor that players know.")
    table.do("reshape_scene", width="5", picture="cave")
    table.do("reshape_scene", width="40")
    now = table.state.scene
    assert (now.walls, now.doors, now.known) == (was.walls, was.doors, was.known)


def test_a_copy_has_the_walls_and_fresh_fog():
    table = explored()
    was = table.state.scene
    table.do("copy_scene", scene=was.id, id="again")
    table.do("show_scene", scene="again")
    now = table.state.scene
    assert (now.walls, now.fog, now.sight, now.known) == (was.walls, "manual", 6, ())
    assert not any(door.is_found or door.state == "open" for door in now.doors)


def test_a_scribble_is_painted_unless_the_brush_is_fine_enough_to_leave_lace():
    table = fogged(laid())
    scribble = [[20 + 9 * math.sin(3 * n), 20 + 9 * math.cos(3 * n)] for n in range(500)]
    table.do("reveal", stroke=scribble, radius=1)
    assert known(table) == pytest.approx(math.pi * 10**2, rel=0.02)
    assert "crosses itself" in table.refuses("conceal", stroke=scribble, radius=0.01).reason


@pytest.mark.parametrize(
    ("do", "arguments", "words"),
    [
        ("set_scene", {"fog": "sight", "sight": 5}, "changes the fog"),
        ("set_scene", {"entrance": [3, 3]}, "changes the entrance"),
        ("set_sight", {"distance": "9"}, "changes how far heroes see"),
        ("line_up_grid", {"across": 8}, "changes the grid"),
        ("add_label", {"text": "Loot", "at": [3, 3]}, "adds a label"),
    ],
)
def test_undo_can_name_what_was_changed_and_nobody_is_told(do, arguments, words):
    (told,) = laid().do(do, **arguments)
    assert (told.event.change, told.is_unheard) == (words, True)
