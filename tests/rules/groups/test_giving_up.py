import pytest

from combat.rules.engine.sides import enemies, sides_standing
from tests.support.rehearsal import ANN, GM, WATCHER, Table, foe, hero

pytestmark = pytest.mark.parametrize("rules", ["deadlands", "toys"])


def fight(rules, *more):
    gang = [foe(f"B{n}", group="Bandit") for n in range(3)]
    table = Table(hero("Ada", seat="ann"), *gang, *more, rules=rules)
    table.do("lay_mat", width=48, height=32)
    table.do("start")
    if rules == "deadlands":
        table.do("deal", luck=1)
    table.told.clear()
    return table


def verdicts(table, viewer):
    return [line for line in table.log(viewer) if line.startswith("Every")]


@pytest.mark.parametrize(("do", "mark"), [("flee", "fled"), ("surrender", "surrendered")])
def test_a_group_gives_up_in_one_line_and_one_undo_and_the_fallen_stay(rules, do, mark):
    table = fight(rules, foe("Bart"))
    table.do("wound", "b2", level="dead")
    before = table.state
    table.told.clear()
    table.do(do, "b1")
    assert table.log(ANN)[0] == f"Bandit ×2 {do}"
    assert [table[who]["gave_up"] for who in ("b0", "b1", "b2")] == [mark, mark, None]
    assert (table["b0"]["at"] is None) == (do == "flee")
    assert [one.id for one in enemies(table.state, table.state.combatants["ada"])] == ["bart"]
    assert "nobody left" in table.refuses(do, "b1").reason
    table.do("undo")
    assert table.state == before


def test_those_who_fled_stay_out_of_later_fights_until_they_are_brought_back(rules):
    table = fight(rules)
    table.do("flee", "b0")
    assert sides_standing(table.state) == {"heroes"}
    table.do("end_fight")
    table.do("lay_mat", width=40, height=30)
    table.do("start")
    assert (table.state.fight.members, table["b0"]["at"]) == (("ada",), None)
    table.do("join_fight", "b0")
    assert (table["b0"]["gave_up"], table["b1"]["gave_up"]) == (None, "fled")
    table.do("bring_back", "b1")
    assert all(table[who]["at"] and table[who]["fighting"] for who in ("b0", "b1", "b2"))


def test_players_are_told_the_same_whether_or_not_a_hidden_foe_stands(rules):
    plain, lurking = fight(rules), fight(rules, foe("Lurker", group="Bandit", hidden=True))
    for table in (plain, lurking):
        for who in ("b0", "b1", "b2", "b2"):
            table.do("wound", who, level="dead" if table[who]["status"] == "down" else down(table))
        assert verdicts(table, WATCHER) == ["Every foe in sight is down"]
    assert verdicts(plain, GM) == ["Every foe is down"]
    assert verdicts(lurking, GM) == ["Every foe in sight is down, with 1 still hidden"]
    lurking.do("wound", "lurker", level="dead")
    assert (len(verdicts(lurking, WATCHER)), verdicts(lurking, GM)[-1]) == (1, "Every foe is down")


def down(table):
    track = table.game.ruleset.track
    return next(filter(track.is_disabling, track.levels))


def test_players_count_only_those_whom_they_see_flee(rules):
    table = fight(rules, foe("Lurker", group="Bandit", hidden=True))
    table.do("flee", "b0")
    assert table.log(GM)[:2] == ["Bandit ×4 flee", "Every foe is out of the fight"]
    assert table.log(ANN)[:2] == ["Bandit ×3 flee", "Every foe in sight is out of the fight"]


def test_the_heroes_fall_is_told_too(rules):
    table = fight(rules)
    table.do("wound", "ada", level="dead")
    assert verdicts(table, GM) == ["Every hero is down"]
