"""No two foes share a number, and no number tells players of a hidden foe."""

import re
from itertools import combinations

import pytest

from combat.rules.engine.viewer import GM
from tests.support.rehearsal import ANN, Table, hero

pytestmark = pytest.mark.parametrize("rules", ["deadlands", "toys"])


def bandits(count=2, **marks):
    return {"sheet": {"name": "Bandit", "side": "foes"}, "count": count, "grouped": True, **marks}


def numbers(table, viewer=GM):
    names = (one["name"] for one in table.view(viewer)["combatants"].values())
    return [int(name.split()[1]) for name in names if name.startswith("Bandit")]


def prepare(table, foes):
    table.do("add_scene", id="den", name="Ambush")
    table.do("add", **foes, scene="den")


def test_foes_hidden_while_a_scene_was_prepared_leave_no_gap(rules):
    table = Table(hero("Ada"), rules=rules)
    prepare(table, bandits(3))
    table.do("mark", "bandit-1-den", hidden=True)
    table.do("launch", scene="den", luck=1)
    assert (numbers(table), numbers(table, ANN)) == ([1, 2, 3], [1, 2])


def test_a_hidden_group_gives_way_to_one_in_sight(rules):
    table, plain = (
        Table(bandits(hidden=True), bandits(), rules=rules),
        Table(bandits(), rules=rules),
    )
    assert numbers(table) == [3, 4, 1, 2]
    assert table.view(ANN)["combatants"] == plain.view(ANN)["combatants"]
    assert table.log(ANN) == plain.log(ANN)
    assert "Bandit 1 is now called Bandit 3" in table.log()
    assert table.log()[:2] == ["2 × Bandit arrive unseen", "2 × Bandit arrive"]


def test_it_gives_way_to_a_launched_scene_a_roster_and_a_renamed_foe(rules):
    table = Table(hero("Ada"), bandits(hidden=True), rules=rules)
    prepare(table, bandits())
    table.do("launch", scene="den", luck=1)
    assert numbers(table) == [3, 4, 1, 2]
    table.do("add_troupe", members=[{"sheet": {"name": "Bandit 3", "side": "foes"}}], luck=1)
    assert numbers(table) == [5, 4, 1, 2, 3]
    table.do("edit", "bandit-3", sheet={"name": "Bandit 4"}, luck=1)
    assert len(set(numbers(table))) == 5


def test_whichever_is_revealed_first_takes_the_next_number(rules):
    table = Table(bandits(3, hidden=True), bandits(), rules=rules)
    table.do("mark", "lurking-bandit-2", hidden=False)
    assert sorted(numbers(table, ANN)) == [1, 2, 3]
    assert sorted(numbers(table)) == [1, 2, 3, 4, 5]
    assert table.log(ANN)[-1] == "Bandit 3 comes out of hiding"


def test_a_foe_that_was_seen_before_it_hid_keeps_its_number(rules):
    table = Table(bandits(), rules=rules)
    for who, hidden in (("bandit-1", True), ("bandit-2", True), ("bandit-2", False)):
        table.do("mark", who, hidden=hidden)
    assert numbers(table, ANN) == [2]


@pytest.mark.parametrize("where", [{"hidden": True}, {"scene": "den"}])
@pytest.mark.parametrize("name", ["Bandit", "Bandit of the very long and winding road"])
def test_the_ids_of_those_not_yet_seen_do_not_count_them(rules, where, name):
    table = Table(rules=rules)
    table.do("add_scene", id="den", name="Ambush")
    table.do("add", sheet={"name": name, "side": "foes"}, count=5, luck=1, **where)
    table.do("show_scene", scene="den", luck=1)
    ids = list(table.state.combatants)
    drawn = [int(number) for who in ids for number in re.findall(r"\d+", who)]
    assert len(drawn) == 5
    assert min(abs(one - other) for one, other in combinations([0, *drawn], 2)) > 200
    assert max(map(len, ids)) <= 40
