from itertools import permutations, product

import pytest

from combat.rules.deadlands.characters.creation import highest_level, skill_cost
from combat.rules.deadlands.characters.sheet import Sheet
from combat.rules.deadlands.characters.skills import SKILL_GROUPS, SKILLS
from combat.rules.deadlands.ruleset import LADDER
from combat.rules.engine.fields import read
from combat.rules.games import game_named
from combat.rules.refusal import Malformed
from tests.support.rehearsal import Table

READY_MADE = game_named("deadlands").ready_made
SKILL_COLUMNS = ((-4, -3, -2), (-1, 0), (1, 2), (3, 4, 5, 6))
PARRY = {
    (-4, -3, -2, -1): "Poor Mediocre Fair Good",
    (0, 1, 2): "Mediocre Fair Good Great",
    (3, 4, 5, 6): "Fair Good Great Superb",
}


def sheet(**written):
    return read(Sheet, {"name": "Doc", **written}, "sheet")


@pytest.mark.parametrize(("agilities", "row"), PARRY.items())
def test_every_cell_of_the_parry_table(agilities, row):
    for skills, parry in zip(SKILL_COLUMNS, row.split(), strict=True):
        for agility, skill in product(agilities, skills):
            doc = sheet(attributes={"Agility": agility}, skills={"Fightin'": skill})
            assert LADDER.word(doc.parry) == parry


def test_parry_counts_the_skills_of_melee_weapons_only():
    skills = {"Fencing": "Superb", "Shootin'": "Superb"}
    foil = {"name": "Foil", "kind": "melee", "skill": "Fencing"}
    assert LADDER.word(sheet(skills=skills, weapons=["Revolver"]).parry) == "Mediocre"
    assert LADDER.word(sheet(skills=skills, weapons=[foil]).parry) == "Great"


def test_every_cell_of_the_scratch_table():
    boxes = {0: 4, 1: 5, 2: 5, 3: 6, 4: 7, 5: 7}
    for health, willpower in product(range(-4, 7), repeat=2):
        doc = sheet(attributes={"Health": health, "Willpower": willpower})
        total = health + willpower
        assert doc.wound_boxes["scratch"] == boxes.get(total, 3 if total < 0 else 8)


def test_the_other_boxes_are_fixed_unless_the_sheet_changes_them():
    usual = {"scratch": 4, "hurt": 2, "very_hurt": 2, "incapacitated": 1, "near_death": 1}
    assert sheet().wound_boxes == usual
    assert sheet(boxes={"hurt": 5}).wound_boxes == usual | {"hurt": 5}


@pytest.mark.parametrize(("agility", "perception", "mean"), [(-1, 0, -1), (1, 2, 1), (3, 1, 2)])
def test_initiative_is_the_mean_rounded_down(agility, perception, mean):
    assert sheet(attributes={"Agility": agility, "Perception": perception}).initiative == mean


@pytest.mark.parametrize(("agility", "yards"), [(-4, 2), (-3, 2), (-2, 4), (0, 8), (3, 14)])
def test_the_move_follows_agility(agility, yards):
    assert sheet(attributes={"Agility": agility}).pace == yards


@pytest.mark.parametrize(
    ("load", "needs"), [("light", -2), ("medium", 0), ("heavy", 2), ("huge", 4)]
)
def test_a_load_beyond_strength_halves_the_move_and_then_stops_it(load, needs):
    for strength in range(-4, 7):
        pace = 8 if strength >= needs else 4 if strength >= needs - 2 else 0
        assert sheet(load=load, attributes={"Strength": strength}).pace == pace


@pytest.mark.parametrize(
    ("name", "rating", "quick_draw"),
    [
        ("Derringer", "Mediocre", "Mediocre"),
        ("Revolver", "Fair", "Fair"),
        ("Knife", "Mediocre", "Fair"),
        ("Shotgun", "Good", "Good"),
        ("Carbine", "Fair", "Great"),
        ("Buffalo rifle", "Good", "Great"),
        ("Short bow", "Poor", "Good"),
        ("Long bow", "Mediocre", "Great"),
        ("Pickaxe", "Good", "Great"),
    ],
)
def test_shipped_weapons_follow_the_ratings(name, rating, quick_draw):
    (weapon,) = sheet(weapons=[name]).weapons
    assert (LADDER.word(weapon.rating), LADDER.word(weapon.quick_draw)) == (rating, quick_draw)


def test_a_weapon_with_a_shipped_name_and_no_kind_starts_from_the_shipped_one():
    (knife,) = sheet(weapons=[{"name": "knife", "state": "drawn"}]).weapons
    assert (knife.kind, knife.skill, knife.rating, knife.state) == (
        "melee",
        "Fightin'",
        -1,
        "drawn",
    )


@pytest.mark.parametrize(
    ("written", "field", "words"),
    [
        ({"name": " "}, "sheet.name", "Name is needed"),
        ({"attributes": {"Luck": "Good"}}, "sheet.attributes", "“Luck” is not one of"),
        ({"skills": {"Law": "Grate"}}, "sheet.skills", "for Law, “Grate” is not a level"),
        ({"skills": {"Ridin'": 0, "riding": 1}}, "sheet.skills", "listed twice"),
        ({"weapons": ["Ray gun"]}, "sheet.weapons.0", "not on the table's list"),
        ({"weapons": [{"name": "Gun", "loaded": 7}]}, "sheet.weapons.0", "holds only 6"),
        ({"hexes": [{"name": "Zap", "wind": "2x6"}]}, "sheet.hexes.0.wind", "not an amount"),
        ({"hexes": [{"name": "Zap", "hand": "Snap"}]}, "sheet.hexes.0.hand", "not a poker hand"),
    ],
)
def test_a_bad_sheet_gets_a_sentence_about_its_field(written, field, words):
    with pytest.raises(Malformed, match=words) as raised:
        sheet(**written)
    assert raised.value.field == field


def test_six_heroes_and_a_dozen_foes_are_ready_to_be_added():
    table = Table(*({"ready_made": one.name} for one in READY_MADE))
    sides = [one["side"] for one in table.view()["combatants"].values()]
    assert sides == ["heroes"] * 6 + ["foes"] * 12
    assert table["bandit"]["weapons"]["Revolver"] == {"state": "drawn", "loaded": 6, "shots": 6}


@pytest.mark.parametrize("one", READY_MADE[:6], ids=lambda one: one.name)
def test_a_ready_made_hero_could_have_been_made_by_the_rules(one):
    assert set(one.skills) <= set(SKILLS)
    assert skill_cost(one.skills | {spell.name: spell.level for spell in one.hexes}) == 25
    assert any(
        all(level <= highest_level(skill, *groups) for skill, level in one.skills.items())
        for groups in permutations(SKILL_GROUPS, 2)
    )
    assert not one.overload
