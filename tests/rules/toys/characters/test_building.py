"""The builder gives the usual skills their parts, and points out what is misspelt."""

import pytest

from combat.rules.engine.viewer import GM
from tests.rules.toys.playroom import TOYS, Playroom, toy
from tests.support.rehearsal import Table, hero
from tests.support.screens import ask_for


def links(table):
    return table.state.combatants["ada"].sheet.skill_parts


def built(**sheet):
    return Playroom(hero("Ada", **sheet) | {"usual_parts": True})


def test_a_toy_built_with_the_defaults_is_hampered_by_a_deep_wound_on_the_arms():
    table = built().do("wound", "ada", level="deep", part="arms")
    assert links(table) == {"Brawl": ("arms",), "Dodge": ("legs",), "Repair": ("arms",)}
    table.do("check", "ada", trait="Brawl", difficulty="Fair", dice="0000")
    assert table.rolls[0].result == -3  # Poor, and one less


def test_other_parts_stand_in_and_what_was_chosen_stays():
    table = built(
        parts="head, left claw, right claw, Wheels",
        skills={"Cloth Repair": "Good", "Squeeze": "Fair", "Charm": "Fair", "notice": "Fair"},
        skill_parts={"Brawl": ["head"]},
    )
    assert links(table) == {
        "Brawl": ("head",),
        "Cloth Repair": ("left claw", "right claw"),
        "notice": ("head",),
        "Dodge": ("Wheels",),
    }


def test_a_sheet_from_a_program_has_only_the_links_that_it_lists():
    table = Playroom(toy("Ada")).do("edit", "ada", sheet={"skills": {"Climb": "Good"}})
    assert links(table) == {}


def test_an_edit_links_a_new_skill_and_leaves_a_removed_link_off():
    table = built()
    edit = {"skills": {"Jump": "Good"}, "skill_parts": {"Dodge": ["legs"]}}
    table.do("edit", "ada", sheet=edit, usual_parts=True)
    assert links(table) == {"Dodge": ("legs",), "Jump": ("legs",)}


@pytest.mark.parametrize("sheet", TOYS.ready_made, ids=lambda sheet: sheet.name)
def test_a_ready_made_toy_has_its_skills_linked_and_well_spelt(sheet):
    assert sheet.missing_links().keys().isdisjoint(sheet.skills)
    rolled = (sheet.defence, *(attack.skill for attack in sheet.attacks))
    assert all(map(sheet.parts_used, rolled))
    assert sheet.misspellings(TOYS.ruleset.skills) == []


@pytest.mark.parametrize(
    ("rules", "sheet", "start", "meant"),
    [
        ("toys", {"defence": "Doge"}, "Defends with “Doge”", "Dodge"),
        ("toys", {"skills": {"Doge": "Good"}}, "Defends with “Dodge”", "Doge"),
        ("toys", {"attacks": [{"name": "Nip", "skill": "Brwal"}]}, "Nip uses “Brwal”", "Brawl"),
        (
            "deadlands",
            {"weapons": [{"name": "Knife", "skill": "Fihgtin"}]},
            "Knife uses “Fihgtin”",
            "Fightin'",
        ),
    ],
)
def test_a_misspelt_skill_is_pointed_out_and_never_refused(rules, sheet, start, meant):
    said = f"{start}, which is not on the sheet and so counts as Poor. Is “{meant}” the same skill?"
    table = Table(hero("Ada", **sheet), hero("Bo"), rules=rules)
    assert said in table.preview("add", sheet=sheet).note
    assert said in table.preview("edit", "bo", sheet=sheet).note
    dialog = ask_for(table.game, table.state, GM, "character", who="ada")
    assert dialog.body.misspellings == [said]


@pytest.mark.parametrize("rules", ["deadlands", "toys"])
def test_nothing_is_said_of_a_skill_that_is_only_untrained(rules):
    game = Table(rules=rules).game
    for sheet in (game.types.sheet(name="Plain"), *game.ready_made):
        assert sheet.misspellings(game.ruleset.skills) == []
