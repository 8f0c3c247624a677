"""Moves and doors on a floor with walls, in both games."""

import pytest

from tests.support.rehearsal import ANN, BOB, GM
from tests.support.walled import RULES, WalledTable

pytestmark = pytest.mark.parametrize("rules", RULES)


def house(rules, kind="door", state="closed", ada=(9, 10), **more):
    walls = ((10, 0), (10, 9)), ((10, 9), (10, 11), kind, state), ((10, 11), (10, 20))
    return WalledTable(rules, *walls, ada=ada, cal=(20, 10), **more)


def public_door(table):
    return next(one["id"] for one in table.view(ANN)["scene"]["walls"] if one["kind"] == "door")


@pytest.mark.parametrize("by", [ANN, GM])
def test_a_move_is_charged_for_the_way_round_which_its_preview_shows(rules, by):
    table = WalledTable(rules, ((10, 0), (10, 7)), ada=(8.5, 5), cal=(20, 10)).fight()
    to = table.scaled((11.5, 5))
    shown = table.preview("move", "ada", to=to, by=by)
    assert shown.length == pytest.approx(5 * table.unit, abs=0.02)
    assert shown.way[1] == pytest.approx(table.scaled((10, 7)), abs=0.01)
    table.do("move", "ada", to=to, by=by)
    assert table.log()[-1] == ("Ada moves 10 inches" if table.is_toys else "Ada moves 5 yards")


def test_a_way_that_is_too_long_is_refused_and_its_preview_says_where_one_move_ends(rules):
    table = WalledTable(rules, ((10, 0), (10, 12)), ada=(9, 5), cal=(20, 10)).fight()
    to = table.scaled((11, 5))
    shown = table.preview("move", "ada", to=to, by=ANN)
    assert table.refuses("move", "ada", to=to, by=ANN).reason == shown.note
    assert shown.note.startswith(f"That is {'28.3' if table.is_toys else '14.2'} ")
    table.do("move", "ada", to=shown.stop, by=ANN)


def test_walls_bind_a_player_outside_a_fight_but_not_the_gms_placing(rules):
    table = house(rules)
    to = table.scaled((12, 10))
    assert table.refuses("place", "ada", to=to, by=ANN).reason == "Ada can find no way there."
    table.do("place", "ada", to=to)
    assert table.at("ada") == (12, 10)


def test_a_move_into_the_fog_is_refused_alike_whatever_lies_there(rules):
    refusals = set()
    for walls in [], [((20, 0), (20, 20))], [((25, 5), (25, 15))]:
        table = WalledTable(rules, *walls, fog="manual", ada=(5, 10))
        table.do("reveal", area=[table.scaled(at) for at in [(0, 0), (15, 0), (15, 20), (0, 20)]])
        refusals.add(table.refuses("place", "ada", to=table.scaled((25, 10)), by=ANN).reason)
    assert refusals == {"Ada can find no way there."}


def test_a_hero_looks_through_a_doorway_that_it_walks_past(rules):
    table = house(rules, state="open", ada=(9, 2), fog="sight")
    assert "cal" not in table.view(ANN)["combatants"]
    table.do("place", "ada", to=table.scaled((9, 18)), by=ANN)
    assert table.view(ANN)["combatants"]["cal"]["last_seen"] == table.scaled((20, 10))


def test_a_player_opens_a_door_by_its_public_id_and_sees_beyond_it(rules):
    table = house(rules, fog="sight")
    table.do("door", "ada", wall=public_door(table), state="open", by=ANN)
    assert table.log(BOB)[-2:] == ["Ada opens a door", "Cal comes into sight"]
    table.do("place", "ada", to=table.scaled((12, 10)), by=ANN)
    table.do("door", "ada", wall=public_door(table), state="closed", by=ANN)
    assert table.state.floor.doors == ()


def test_a_door_takes_a_close_hero_of_ones_own_and_no_lock(rules):
    def refusal(table, who="ada", by=ANN, state="open"):
        return table.refuses("door", who, wall=public_door(table), state=state, by=by).reason

    assert "has to be within" in refusal(house(rules, ada=(7.9, 10)))
    assert refusal(house(rules, state="locked")) == "The door is locked."
    assert "can lock a door" in refusal(house(rules), state="locked")
    assert refusal(house(rules), by=BOB) == "Ada is not your character."
    assert "which of your characters" in refusal(house(rules), who=None)
    assert refusal(house(rules).fight("cal")) == "It is not Ada's turn."


def test_in_a_fight_a_door_is_free(rules):
    table = house(rules, ada=(8, 10)).fight()
    before = table.state.fight
    table.do("door", "ada", wall=public_door(table), state="open", by=ANN)
    assert table.state.fight == before


def test_a_secret_door_a_wall_and_nothing_are_refused_alike_until_the_gm_opens_it(rules):
    table = house(rules, kind="secret")
    (seen,) = table.view(ANN)["scene"]["walls"]
    tried = (seen["id"], "w1", "w2", "w9")
    refusals = (table.refuses("door", "ada", wall=one, state="open", by=ANN) for one in tried)
    assert {(type(one).__name__, one.reason) for one in refusals} == {
        ("Refusal", "There is no such door.")
    }
    table.do("door", wall="w2", state="open")
    assert table.log(ANN)[-1] == "A secret door opens"
    table.do("door", "ada", wall=public_door(table), state="closed", by=ANN)


def test_players_hear_of_no_lock_and_of_no_door_that_they_do_not_see(rules):
    table = house(rules, fog="sight")
    table.build(((20, 2), (20, 4), "door"))
    heard = table.log(ANN)
    for wall, state in ("w2", "locked"), ("w2", "closed"), ("w4", "open"):
        table.do("door", wall=wall, state=state)
    assert table.log(ANN) == heard
    assert table.log()[-3:] == ["GM locks a door", "GM unlocks a door", "GM opens a door"]


def test_the_gm_sets_a_door_in_a_scene_that_is_not_shown(rules):
    table = house(rules)
    table.do("add_scene", id="cellar", name="Cellar", width=10, height=10)
    table.do(
        "add_walls",
        scene="cellar",
        walls=[{"id": "hatch", "from": [1, 1], "to": [3, 1], "kind": "door"}],
    )
    table.do("door", scene="cellar", wall="hatch", state="locked")
    table.do("show_scene", scene="cellar")
    assert table.view()["scene"]["walls"][0]["state"] == "locked"
