"""Launching a scene: a new fight there, or reinforcements for the one that is on."""

import pytest

from tests.support.rehearsal import ANN, Table, foe, hero


@pytest.fixture(params=["deadlands", "toys"])
def table(request):
    table = Table(hero("Ada"), rules=request.param)
    for scene, who in (("house", "Cat"), ("attic", "Bat")):
        table.do("add_scene", id=scene, name=scene.title())
        table.do("add", **foe(who), scene=scene, at=[5, 6])
    table.do("show_scene", scene="house")
    return table


def fighters(table):
    return [one.id for one in table.state.fighters()]


def test_it_shows_the_scene_and_leaves_the_last_ones_cast_behind(table):
    table.do("set_scene", scene="attic", notes="They flee from light.")
    table.do("launch", scene="attic", foes_surprised=True, luck=1)
    assert (table.state.scene_id, list(table.state.combatants)) == ("attic", ["ada", "bat"])
    assert (fighters(table), table.state.fight.surprised) == (["ada", "bat"], ("bat",))
    assert table.state.combatants["bat"].at == (5, 6)
    assert "Attic is launched" in table.log()
    assert "launched" not in str(table.log(ANN))


def test_whoever_travels_fights_too_unless_the_fighters_are_named(table):
    table.do("travel", "cat")
    before = table.state
    table.do("launch", scene="attic", luck=1)
    assert fighters(table) == ["ada", "cat", "bat"]
    table.state = before
    table.do("launch", scene="attic", start={"combatants": ["ada"]}, luck=1)
    assert fighters(table) == ["ada", "bat"]


def test_the_scene_that_is_shown_is_launched_once(table):
    table.do("launch", scene="house", luck=1)
    assert fighters(table) == ["ada", "cat"]
    assert "already on" in table.refuses("launch", scene="house").reason


def test_in_a_fight_its_cast_come_and_the_shown_scene_stays(table):
    table.do("start", luck=1)
    table.do("launch", scene="attic", luck=1)
    assert (table.state.scene_id, fighters(table)) == ("house", ["ada", "cat", "bat"])
    assert table.state.offstage.get("attic").cast == {}
    assert "nobody in it" in table.refuses("launch", scene="attic").reason


def test_what_cannot_be_launched_is_refused_with_its_field(table):
    assert table.refuses("launch", scene="moon").field == "scene"
    assert table.refuses("launch", scene="attic", start={"surprised": 3}).field == "start.surprised"
    known, unknown = (table.refuses("launch", scene=one, by=ANN) for one in ("attic", "moon"))
    assert known.reason == unknown.reason
