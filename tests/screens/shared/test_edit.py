"""The sheet form that every game shares."""

import pytest

from combat.rules.engine.viewer import GM
from combat.rules.refusal import Forbidden
from tests.support.rehearsal import ANN, BOB, WATCHER, Table, foe, hero
from tests.support.screens import ask_for


@pytest.fixture(params=["deadlands", "toys"])
def table(request):
    return Table(
        hero("Kid", seat="ann", private_notes="A secret", skills={"Climb": "Good"}),
        foe("Rat"),
        rules=request.param,
    )


def form(table, viewer, **query):
    return ask_for(table.game, table.state, viewer, "edit", **query)


def test_the_baseline_is_the_whole_sheet(table):
    before, baseline = table.state.combatants["kid"].sheet, form(table, ANN, who="kid").baseline
    assert baseline["private_notes"] == "A secret"
    assert table.game.types.sheet(id="kid", **baseline) == before


@pytest.mark.parametrize(("viewer", "who"), [(BOB, "kid"), (WATCHER, "kid"), (ANN, "rat")])
def test_only_its_player_and_the_gm_open_a_sheet(table, viewer, who):
    with pytest.raises(Forbidden):
        form(table, viewer, who=who)


def test_in_a_fight_a_player_is_offered_only_the_notes(table):
    table.do("start", luck=1)
    own, gms = (form(table, viewer, who="kid").__html__() for viewer in (ANN, GM))
    assert 'name="sheet.private_notes"' in own
    assert 'name="sheet.name"' not in own
    assert 'name="sheet.name"' in gms


def test_only_a_new_sheet_has_nameless_skills(table):
    assert form(table, ANN, who="kid").skills == [("Climb", 1)]
    assert form(table, ANN).skills[:3] == [("", 2), ("", 1), ("", 1)]
