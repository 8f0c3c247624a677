import json

import pytest

from combat.rules.engine.viewer import GM
from combat.rules.refusal import Malformed
from combat.screens.diff import changed
from combat.screens.shared.cast import CastGroup, CastRow
from combat.screens.shared.turn_order import TurnGroup
from tests.support.rehearsal import ANN, Table, foe, hero
from tests.support.screens import ask_for, screen

GAMES = pytest.mark.parametrize("rules", ["deadlands", "toys"])


def member(name, **more):
    return foe(name, **{"group": "Bandit", "attributes": {"Mobility": "Good"}} | more)


def fight(rules, *foes):
    if rules == "deadlands":
        foes = [one | {"sheet": one["sheet"] | {"attributes": {}}} for one in foes]
    table = Table(hero("Ada", seat="ann"), *foes, rules=rules)
    hands = 1 + len({(one["group"], one.get("hidden")) for one in foes})
    if rules == "deadlands":
        return table.deal(" ".join(("2H", "AS", "KS")[:hands]))
    table.do("start")
    return table


def shown(table, viewer):
    return screen(table.game, table.state, viewer)


def places(table, viewer):
    (strip,) = (part for part in shown(table, viewer)["felt"].parts if part.id == "places")
    return getattr(strip, "cards", None) or strip.blocks


@GAMES
def test_a_group_is_one_row_and_one_place_and_a_wound_sends_neither_whole(rules):
    table = fight(rules, *map(member, ("B0", "B1", "B2")))
    before = shown(table, ANN)
    table.do("wound", "b1", level="scratch")
    (row,) = shown(table, ANN)["roster"].sides[1].rows
    assert (row.heading.count, row.heading.health, row.buttons) == (3, "2 unhurt, 1 Scratch", None)
    group, _ = places(table, ANN)
    assert [one.word.status for one in group.members] == ["acting", "next", ""]
    assert not [one for one in changed(before, shown(table, ANN)) if type(one) is CastGroup]


@GAMES
@pytest.mark.parametrize("seen", [["B0"], ["B0", "B1"]])
def test_players_cannot_count_hidden_members(rules, seen):
    plain = fight(rules, *map(member, seen))
    lurking = fight(rules, *map(member, seen), member("Lurker", hidden=True))
    assert shown(lurking, ANN)["roster"] == shown(plain, ANN)["roster"]
    assert places(lurking, ANN) == places(plain, ANN)
    (row,) = shown(lurking, ANN)["roster"].sides[1].rows
    assert isinstance(row, CastRow if len(seen) == 1 else CastGroup)
    assert shown(lurking, GM)["roster"].sides[1].rows[0].heading.count == len(seen) + 1


def test_members_who_do_not_act_together_keep_their_own_places():
    table = fight("toys", member("B0"), member("B1"), member("Cat", group=""), member("B2"))
    names = [(one.name, isinstance(one, TurnGroup)) for one in places(table, GM)]
    assert names == [("Bandit", True), ("Cat", False), ("B2", False), ("Ada", False)]


@GAMES
def test_the_plan_is_the_gms_alone_and_keeps_the_changes_that_the_page_sends(rules):
    table = fight(rules, member("B0"), member("B1"))

    def form(viewer, changes=""):
        return ask_for(table.game, table.state, viewer, "group-turn", who="b0", changes=changes)

    assert form(ANN) is None
    assert (form(GM).label, form(GM).outline) == ("Play both", "2 at Ada")
    assert form(GM, json.dumps({"steps": {"b1": {}}})).outline == "1 at Ada, 1 doing nothing"
    with pytest.raises(Malformed):
        form(GM, "[")
