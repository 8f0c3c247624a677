import pytest

from combat.rules.engine.fields import read
from combat.rules.refusal import Malformed
from combat.rules.toys.characters.sheet import Sheet
from combat.rules.toys.characters.skills import allowances
from combat.rules.toys.ruleset import RULESET
from tests.rules.toys.playroom import TOYS, Playroom, fight, toy
from tests.support.rehearsal import ANN


def sheet(**written):
    return read(Sheet, {"name": "Bear"} | written, "sheet")


def test_a_bare_sheet_is_a_fair_toy_with_four_parts_that_dodges_and_shrugs_off_water():
    bear = sheet()
    names = ("Durability", "Repairability", "Mobility", "Strength", "Dexterity")
    assert bear.attributes == dict.fromkeys(names, 0)
    assert bear.parts == ("head", "body", "arms", "legs")
    assert (bear.defence, bear.level("Dodge")) == ("Dodge", -2)
    normal = dict.fromkeys(("Crushing", "Poking", "Ripping", "Acid", "Fire"), "normal")
    assert bear.reactions == normal | {"Water": "immune"}


def test_legendary_is_four_steps_above_fair():
    assert sheet(skills={"Repair": "Legendary"}).level("Repair") == 4


def test_smashing_is_another_word_for_crushing():
    bear = sheet(attacks=[{"name": "Hug", "type": "smashing"}], reactions={"Smashing": "Resistant"})
    assert (bear.attacks[0].type, bear.reactions["Crushing"]) == ("Crushing", "resistant")


def test_a_form_gives_the_same_sheet_as_a_file():
    from_form = sheet(
        skills=[
            {"name": "Brawl", "level": "Good", "parts": "tail, "},
            {"name": "Hide", "level": "Fair", "parts": ""},
            {"name": "", "level": "", "parts": " "},
        ],
        attacks=[{"name": "Swat", "skill": "", "type": "Poking"}, {"name": "", "type": ""}],
        reactions=[{"name": "Fire", "reaction": "vulnerable"}, {"name": "Water", "reaction": ""}],
        parts=" head,tail ,",
        defence="",
        materials="thread, glue",
        gifts=[{"name": "Soft, and warm"}, {"name": ""}],
        faults="Squeaks, often\r\n\r\nOne eye",
    )
    assert from_form == sheet(
        skills={"Brawl": "Good", "Hide": "Fair"},
        skill_parts={"Brawl": ["tail"]},
        attacks=[{"name": "Swat", "skill": "Brawl", "type": "Poking"}],
        reactions={"Fire": "vulnerable"},
        parts=["head", "tail"],
        materials=["thread", "glue"],
        gifts=["Soft, and warm"],
        faults=["Squeaks, often", "One eye"],
    )


def test_a_toy_that_lists_no_parts_also_has_those_that_its_skills_use():
    rows = [{"name": "Dodge", "parts": "wheels, Legs"}, {"name": "", "parts": ""}]
    car = sheet(skill_parts=rows)
    assert car.parts == ("head", "body", "arms", "legs", "wheels")
    assert car.parts_used("dodge") == ("wheels", "legs")


@pytest.mark.parametrize(
    ("written", "field", "cause"),
    [
        ({"attributes": {"Strength": "Legendary"}}, "attributes", "Terrible to Superb"),
        ({"attributes": {"Agility": "Good"}}, "attributes", "“Agility” is not one of"),
        ({"attacks": [{"name": "Zap", "type": "Ice"}]}, "attacks.0.type", "not a damage type"),
        ({"attacks": [{"name": "Zap"}, {"name": "zap"}]}, "attacks", "listed twice"),
        ({"reactions": {"Fire": "scared"}}, "reactions", "“scared” is not a reaction"),
        ({"reactions": {"Ice": "immune"}}, "reactions", "“Ice” is not a damage type"),
        ({"reactions": {"Smashing": "immune", "Crushing": "normal"}}, "reactions", "twice"),
        ({"parts": "head, Head"}, "parts", "listed twice"),
        ({"parts": 5}, "parts", "must be a list"),
        ({"parts": "head", "skill_parts": {"Brawl": "arms"}}, "parts", "Brawl uses “arms”"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_field_and_cause(written, field, cause):
    with pytest.raises(Malformed, match=cause) as refused:
        sheet(**written)
    assert refused.value.field == f"sheet.{field}"


def test_the_builder_counts_down_one_great_three_good_five_fair_and_seven_mediocre():
    note = Playroom().preview("add", sheet={"name": ""}, by=ANN).note
    assert note == "Skills left to pick: 1 Great, 3 Good, 5 Fair and 7 Mediocre."


def test_too_many_skills_draw_a_warning_and_never_a_refusal():
    greedy = toy("Bear", Brawl="Great", Dodge="Great", Hide="Superb", Swim="Poor")
    table = Playroom().do("add", by=ANN, **greedy)
    assert table.preview("edit", "bear", sheet={}, by=ANN).note == (
        "Skills left to pick: 3 Good, 4 Fair and 7 Mediocre. "
        "More than the game suggests: 1 Superb and 1 Great."
    )


def test_a_toy_with_no_attack_can_bump():
    table = fight(toy("Ball", attacks=[]), toy("Bear"))
    table.do("attack", "ball", target="bear", attack="Bump", dice="+000 0000 0000")
    assert table.seen("bear")["marks"][0]["type"] == "Crushing"


def test_five_toys_and_eight_foes_come_ready_made():
    assert [one.side for one in TOYS.ready_made] == ["heroes"] * 5 + ["foes"] * 8


@pytest.mark.parametrize("made", TOYS.ready_made, ids=lambda made: made.name)
def test_a_ready_made_toy_is_whole_and_can_be_seated(made):
    (seated,) = Playroom().do("add", ready_made=made.name).state.combatants.values()
    assert seated.sheet.model_dump() == made.model_dump()
    assert made.notes.count(".") == 1
    assert {made.defence, *(attack.skill for attack in made.attacks)} <= set(made.skills)
    assert set(made.skills) <= set(RULESET.skills)
    assert made.side == "foes" or [row.left for row in allowances(made.skills)] == [0] * 4
