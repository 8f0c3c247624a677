import pytest

from combat.rules.deadlands.characters.creation import card_level, discardable
from combat.rules.deadlands.ruleset import LADDER
from tests.support.rehearsal import ANN, BOB, Table

ATTRIBUTES = ("Agility", "Strength", "Health", "Perception", "Willpower")
FURTHER = "4S 4H 4D 4C 5S 5H"
TABLE = {
    "2": ("Mediocre", "Poor"),
    "3 4 5 6 7 8": ("Fair", "Mediocre"),
    "9 10 J": ("Good", "Fair"),
    "Q K": ("Great", "Good"),
    "A": ("Superb", "Great"),
}


def drawn(cards="AS KD 9H 2C 7S 3D", further=FURTHER):
    table = Table()
    table.do("draw_character", by=ANN, cards=f"{cards} {further}")
    return table


def zeke(cards="AS KD 9H 2C 7S", skills=None, **groups):
    return {
        "by": ANN,
        "attributes": dict(zip(ATTRIBUTES, cards.split(), strict=True)),
        "sheet": {"name": "Zeke", "skills": skills or {}},
        "primary": "Gunplay",
        "secondary": "Town",
        **groups,
    }


@pytest.mark.parametrize(("ranks", "levels"), TABLE.items())
def test_every_cell_of_the_creation_table(ranks, levels):
    high, low = levels
    for rank in ranks.split():
        assert [LADDER.word(card_level(rank + suit)) for suit in "SHDC"] == [high, high, low, low]


def test_five_cards_become_the_attributes_of_the_players_own_hero():
    table = drawn()
    assert "draft" not in table.view(BOB)
    table.do("create_character", **zeke())
    levels = list(table["zeke"]["sheet"]["attributes"].values())
    assert levels == ["Superb", "Good", "Good", "Poor", "Fair"]
    assert (table["zeke"]["seat"], table["zeke"]["sheet"]["gifts"]) == ("ann", [])
    assert "Draw six cards" in table.refuses("create_character", **zeke()).reason


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ("AS KD 9H 3D 7S", "2 of Clubs cannot be discarded"),
        ("AS AS 9H 2C 7S", "a card of its own"),
        ("AS AH 9H 2C 7S", "not the cards that were drawn"),
    ],
)
def test_the_cards_must_be_those_drawn_less_a_legal_discard(cards, reason):
    assert reason in drawn().refuses("create_character", **zeke(cards)).reason


def test_a_joker_or_a_two_is_discarded_only_when_there_is_nothing_else():
    assert discardable(["RJ", "BJ", "2S", "2H", "2D", "9C"]) == ["9C"]
    assert len(discardable(["RJ", "BJ", "2S", "2H", "2D", "2C"])) == 6


@pytest.mark.parametrize(("first", "last"), [("BJ", "5H"), ("RJ", "5H"), ("AS", "RJ")])
def test_a_joker_is_superb_and_among_all_twelve_cards_brings_a_mysterious_past(first, last):
    table = drawn(f"{first} KD 9H 2C 7S 3D", FURTHER.replace("5H", last))
    table.do("create_character", **zeke(f"{first} KD 9H 2C 7S"))
    assert table["zeke"]["sheet"]["attributes"]["Agility"] == "Superb"
    assert [gift["name"] for gift in table["zeke"]["sheet"]["gifts"]] == ["A mysterious past"]


@pytest.mark.parametrize(
    ("skill", "most"), [("Shootin'", 3), ("Bluff", 1), ("Law", 0), ("Yodel", 0)]
)
def test_a_skill_goes_as_high_as_its_group_allows(skill, most):
    table = drawn()
    assert (
        "goes up to" in table.refuses("create_character", **zeke(skills={skill: most + 1})).reason
    )
    table.do("create_character", **zeke(skills={skill: most}))
    assert table["zeke"]["sheet"]["skills"] == {skill: LADDER.word(most)}


def test_there_are_twenty_five_levels_of_skills_and_the_first_makes_one_mediocre():
    table = drawn()
    skills = dict.fromkeys(("Shootin'", "Quick Draw", "Artillery", "Gunsmithin'", "Guts"), "Superb")
    assert table.preview("create_character", **zeke(skills=skills)).note.startswith("0 levels")
    refusal = table.refuses("create_character", **zeke(skills=skills | {"Law": "Mediocre"}))
    assert refusal.reason == "That is 1 level more than the 25."


def test_the_two_groups_must_differ():
    assert drawn().refuses("create_character", **zeke(secondary="Gunplay")).field == "secondary"
