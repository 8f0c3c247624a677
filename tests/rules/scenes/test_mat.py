import math
from itertools import combinations

import pytest

from combat.rules.chance import Luck
from combat.rules.games import GAMES
from combat.rules.refusal import Forbidden, Refusal
from combat.rules.scenario import Rehearsal
from tests.rules.toys.playroom import Playroom, foe, toy
from tests.support.rehearsal import ANN

BED = {"label": "Bed", "x": 10, "y": 10, "width": 30, "height": 20}


@pytest.fixture
def table():
    """Bear moves 12 inches at a time."""
    table = Playroom(toy("Bear", seat="ann"), foe("Robot")).do("lay_mat")
    return table.do("place", "bear", to=[5, 5])


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_token_gets_a_spot_of_its_own_with_the_sides_apart(game):
    table, luck = Rehearsal(game), Luck(1)
    table.send({"do": "add", "sheet": {"name": "Hero"}, "count": 6}, luck)
    table.send({"do": "lay_mat"}, luck)
    table.send({"do": "add", "sheet": {"name": "Foe", "side": "foes"}, "count": 20}, luck)
    spots = [one.at for one in table.state.combatants.values()]
    width, height = game.scale.mat_size
    assert all(0 <= x <= width and 0 <= y <= height for x, y in spots)
    assert min(math.dist(*pair) for pair in combinations(spots, 2)) >= game.scale.token_size
    assert max(x for x, _ in spots[:6]) < min(x for x, _ in spots[6:])


def test_a_hidden_foe_leaves_no_gap_in_the_ranks(table):
    table.add(foe("Moth"))
    spot = table.seen("moth")["at"]
    table.do("undo").add(foe("Cat", hidden=True))
    table.add(foe("Moth"))
    assert table.seen("moth", ANN)["at"] == spot


def test_a_move_is_measured_in_a_straight_line_and_spends_an_action(table):
    table.do("start").do("move", "bear", to=[11, 13], by=ANN)
    assert table.log() == ["Bear moves 10 inches"]
    assert (table.seen("bear")["at"], table.seen("bear")["actions_left"]) == ([11, 13], 1)


def test_a_finger_may_overshoot_by_a_hair(table):
    assert table.do("start").do("move", "bear", to=[17.04, 5]).log() == ["Bear moves 12 inches"]


@pytest.mark.parametrize(
    ("move", "field", "cause"),
    [
        ({"to": [17.06, 5]}, "to", r"That is 12\.1 inches, and Bear can move 12"),
        ({"to": [-1, 5]}, "to", "off the floor"),
        ({"to": [1e308, 1e308]}, "to", "off the floor"),
        ({"inches": 1e308}, "inches", "Bear can move 12"),
        ({"inches": 0}, "inches", "must be more than 0"),
        ({"inches": 1, "to": [6, 5]}, "inches", "a number of inches, or a place"),
        ({}, "inches", "a number of inches, or a place"),
    ],
)
def test_a_bad_move_is_refused_and_costs_nothing(table, move, field, cause):
    before = table.do("start").view()
    with pytest.raises(Refusal, match=cause) as refused:
        table.do("move", "bear", **move)
    assert (refused.value.field, table.view()) == (field, before)


def test_without_a_mat_a_move_is_only_a_number(table):
    table.do("remove_mat").do("start")
    with pytest.raises(Refusal, match="no floor"):
        table.do("move", "bear", to=[6, 5])
    assert table.do("move", "bear", inches=3).seen("bear")["at"] is None


def test_the_gm_places_anything_anywhere_and_a_player_only_between_fights(table):
    assert table.do("place", "bear", to=[90, 70], by=ANN).seen("bear")["at"] == [90, 70]
    with pytest.raises(Forbidden):
        table.do("start").do("place", "bear", to=[1, 1], by=ANN)
    bear = table.do("place", "bear", to=[1, 1]).seen("bear")
    assert (bear["at"], bear["actions_left"]) == ([1, 1], 2)


def test_a_smaller_mat_gathers_in_the_tokens_that_it_would_leave_out(table):
    table.do("lay_mat", width=30, height=20)
    x, y = table.seen("robot")["at"]
    assert (table.seen("bear")["at"], x <= 30, y <= 20) == ([5, 5], True, True)


def test_a_picture_stays_through_a_change_of_scale_until_it_is_taken_off(table):
    mat = table.do("lay_mat", picture="rug").do("lay_mat", width=120).view()["mat"]
    assert (mat["picture"], mat["width"], mat["height"]) == ("rug", 120, 90)
    assert table.do("lay_mat", picture="").view()["mat"]["picture"] == ""


def test_a_change_of_scale_leaves_everything_on_its_part_of_the_picture(table):
    table.do("lay_mat", picture="rug").do("add_obstacle", **BED).do("lay_mat", width=48)
    bed = table.view()["mat"]["obstacles"][0]
    assert table.seen("bear")["at"] == [2.5, 2.5]
    assert [bed[side] for side in ("x", "y", "width", "height")] == [5, 5, 15, 10]


def test_a_scale_that_would_make_the_picture_too_low_is_refused(table):
    with pytest.raises(Refusal, match="would be 4 by 3 inches"):
        table.do("lay_mat", picture="rug").do("lay_mat", width=4)


def test_a_smaller_mat_keeps_the_obstacles_that_lie_off_it(table):
    table.do("add_obstacle", **BED).do("add_obstacle", **BED | {"label": "Far", "x": 50})
    left = table.do("lay_mat", width=30).view()["mat"]["obstacles"]
    assert [obstacle["label"] for obstacle in left] == ["Bed", "Far"]


def test_the_gm_draws_and_clears_obstacles_for_all_to_see(table):
    with pytest.raises(Forbidden):
        table.do("add_obstacle", by=ANN, **BED)
    table.do("add_obstacle", **BED).do("add_obstacle", **BED | {"label": "Rug", "shape": "round"})
    table.do("remove_obstacle", obstacle=1)
    assert [obstacle["label"] for obstacle in table.view(ANN)["mat"]["obstacles"]] == ["Rug"]
    with pytest.raises(Refusal, match="no such obstacle"):
        table.do("remove_obstacle", obstacle=1)


def test_a_moved_obstacle_is_the_same_one_and_stays_on_the_mat(table):
    (bed,) = table.do("add_obstacle", **BED).view()["mat"]["obstacles"]
    table.do("move_obstacle", obstacle=1, x=3, y=4)
    assert table.view(ANN)["mat"]["obstacles"] == [bed | {"x": 3, "y": 4}]
    with pytest.raises(Refusal, match="off the floor"):
        table.do("move_obstacle", obstacle=1, x=-1, y=4)


def test_undo_lays_a_rolled_up_mat_out_as_it_was(table):
    before = table.do("add_obstacle", **BED).state
    assert table.do("remove_mat").do("undo").state == before
