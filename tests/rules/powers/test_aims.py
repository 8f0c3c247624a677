import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from shapely import Point, Polygon

from combat.rules.engine.scene import Scene
from combat.rules.powers.aims import is_in_area
from combat.rules.powers.effects import pushed_to
from combat.rules.powers.model import PowerAim
from tests.support.powers import DYNAMITE, MARK, duel, marked, on_floor, power
from tests.support.rehearsal import foe, hero

WALL = {"from": [22, 0], "to": [22, 20]}
BURST = {"shape": "burst", "size": 5, "range": 15}
CONE = {"shape": "cone", "size": 10}
PLACES = {"ada": [10, 10], "bart": [15, 10], "cole": [23, 10]}
places = st.tuples(st.floats(0, 40), st.floats(0, 20))


def street(aim, **fields):
    table = duel(power(MARK, aim=aim, **fields))
    table.do("add", **hero("Dot"))
    return on_floor(table, WALL, **PLACES, dot=[15, 14])


@pytest.mark.parametrize(
    ("aim", "pointed", "caught"),
    [
        ({"shape": "self"}, {}, ["ada"]),
        ({}, {"targets": ["bart"]}, ["bart"]),
        (BURST, {"at": [20, 10]}, ["bart"]),  # on the very edge; the wall shelters Cole
        (BURST, {"targets": ["bart"]}, ["ada", "bart", "dot"]),
        (BURST | {"range": 0}, {}, ["ada", "bart"]),
        (CONE, {"at": [11, 10]}, ["bart"]),  # Dot is 39° aside
        (CONE, {"at": [15, 12]}, ["bart", "dot"]),
        ({"shape": "enemies"}, {}, ["bart"]),
        ({"shape": "friends"}, {}, ["ada", "dot"]),
        ({"shape": "friends", "range": 6}, {}, ["ada"]),
    ],
)
def test_each_shape_catches_whom_its_preview_says(aim, pointed, caught):
    table = street(aim)
    assert list(table.preview("use", "ada", power="Zap", **pointed).caught) == caught
    table.do("use", "ada", power="Zap", **pointed)
    assert marked(table) == caught


@pytest.mark.parametrize(
    ("aim", "pointed", "reason"),
    [
        ({}, {}, "Pick a target."),
        ({}, {"targets": ["bart", "dot"]}, "Pick just one target."),
        ({}, {"targets": ["cole"]}, "There is no clear line to Cole."),
        ({}, {"at": [11, 11]}, "Only a burst or a cone is aimed at a place."),
        ({"range": 4}, {"targets": ["bart"]}, "Bart is 5 yards away, and the range is 4."),
        ({"shape": "self"}, {"targets": ["bart"]}, "That works only on Ada."),
        ({"shape": "enemies"}, {"targets": ["dot"]}, "Dot is not one of Ada's enemies."),
        (BURST, {}, "Aim the burst at a place."),
        (BURST, {"at": [23, 10]}, "There is no clear line to that place."),
        (BURST, {"at": [10, 21]}, "That is off the floor."),
        (CONE, {"at": [10, 10]}, "Point the cone away from Ada."),
    ],
)
def test_an_aim_that_does_not_fit_is_refused(aim, pointed, reason):
    assert street(aim).refuses("use", "ada", power="Zap", **pointed).reason == reason


def test_with_no_floor_the_user_names_who_is_caught_and_the_dead_never_are():
    table = duel(power(MARK, aim=CONE))
    table.do("wound", "cole", level="dead")
    assert table.refuses("use", "ada", power="Zap").field == "targets"
    assert table.refuses("use", "ada", power="Zap", at=[1, 1]).field == "at"
    table.do("use", "ada", power="Zap", targets=["cole", "bart", "ada"])
    assert marked(table) == ["bart"]


@pytest.mark.parametrize(("dice", "caught"), [("0000", "bart"), ("-000", "cole"), ("----", "ada")])
def test_a_failed_burst_lands_one_radius_beyond_and_a_bust_on_its_user(dice, caught):
    table = on_floor(
        duel(DYNAMITE | {"effects": [MARK]}), ada=[2, 10], bart=[12, 10], cole=[24, 10]
    )
    table.do("use", "ada", power="Dynamite", at=[15, 10], dice=dice)
    assert marked(table) == [caught]


def test_with_no_floor_a_failed_burst_is_only_spent():
    table = duel(DYNAMITE)
    table.do("use", "ada", power="Dynamite", targets=["bart"], dice="-000")
    assert (table.wounds("bart"), table["ada"]["powers"]["Dynamite"]["uses"]) == ({}, 1)


def test_a_push_is_away_from_the_origin_and_stops_at_a_window():
    table = duel(power({"push": 6}, aim=BURST))
    table.do("add", **foe("Dan"))
    on_floor(
        table, WALL | {"kind": "window"}, ada=[5, 10], bart=[19, 10], cole=[15, 13], dan=[15, 4]
    )
    table.do("use", "ada", power="Zap", at=[15, 10])
    assert table["bart"]["at"] == pytest.approx([22, 10], abs=0.5)
    assert table["bart"]["at"][0] < 22
    assert (table["cole"]["at"], table["dan"]["at"]) == ([15, 19], [15, 4])


@given(places, st.floats(0, 360), places)
def test_a_cone_is_a_sixth_of_a_circle(origin, bearing, at):
    def out(degrees):
        angle = math.radians(bearing + degrees)
        return origin[0] + 15 * math.cos(angle), origin[1] + 15 * math.sin(angle)

    slice_ = Polygon([origin, *map(out, range(-30, 31))])
    if slice_.exterior.distance(Point(at)) > 0.01:
        cone = PowerAim(shape="cone", size=15)
        assert is_in_area(cone, origin, out(0), at) == slice_.contains(Point(at))


@given(places, places, st.floats(0.1, 100))
def test_a_push_stays_on_the_floor_and_never_draws_anyone_nearer(origin, at, far):
    to = pushed_to(Scene(width=40, height=20), origin, at, far)
    assert 0 <= to[0] <= 40
    assert 0 <= to[1] <= 20
    assert math.dist(at, to) <= far + 0.01
    assert math.dist(origin, to) == pytest.approx(
        math.dist(origin, at) + math.dist(at, to), abs=0.02
    )
