"""Getting up from Prone without the GM."""

import pytest

from combat.rules.engine.viewer import GM
from tests.support.powers import conditions, duel, fighting
from tests.support.rehearsal import ANN
from tests.support.screens import screen

every_game = pytest.mark.parametrize("rules", ["deadlands", "toys", "fudge"])


def prone(rules="deadlands"):
    table = duel(rules=rules)
    table.do("pick_condition", cast=["ada", "bart"], name="Prone")
    return table


@every_game
def test_outside_a_fight_a_player_just_stands(rules):
    table = prone(rules)
    table.do("stand_up", "ada", by=ANN)
    assert conditions(table, "ada") == []
    assert table.refuses("stand_up", "ada", by=ANN).reason == "Ada has not been knocked Prone."


@pytest.mark.parametrize("rules", ["deadlands", "fudge"])
def test_in_a_fight_it_is_the_move_of_ones_own_turn(rules):
    table = fighting(prone(rules))
    assert table.refuses("stand_up", "bart").reason == "It is not Bart's turn."
    table.do("stand_up", "ada", by=ANN)
    assert (conditions(table, "ada"), table.current) == ([], "ada")
    assert "move" in table.refuses("move", "ada", yards=1, by=ANN).reason
    table.end_turns("ada")
    table.do("move", "bart", yards=1)
    assert "move" in table.refuses("stand_up", "bart").reason


def test_it_is_one_of_a_toys_two_actions():
    table = fighting(prone("toys"))
    table.do("stand_up", "ada", by=ANN)
    assert table.current == "ada"
    table.do("move", "ada", inches=1, by=ANN)
    assert table.current == "bart"


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ({"name": "Tied", "move": 0}, "Ada cannot move just now."),
        ({"name": "Dazed", "stunned": True}, "Ada cannot move just now."),
        (
            {"name": "prone", "shake_off": {"trait": "Agility", "difficulty": "Good"}},
            "It takes a roll of Agility for Ada to get up.",
        ),
    ],
)
def test_other_terms_keep_someone_down(terms, reason):
    table = prone()
    table.do("add_condition", "ada", **terms)
    assert table.refuses("stand_up", "ada", by=ANN).reason == reason


@every_game
def test_the_button_is_there_only_while_it_would_work(rules):
    def offered():
        drawn = (screen(table.game, table.state, viewer)["running"] for viewer in (ANN, GM))
        return ["Stand up" in part.__html__() for part in drawn]

    table = prone(rules)
    assert offered() == [True, False]
    fighting(table)
    assert offered() == [True, False]
    table.end_turns("ada")
    assert offered() == [False, True]
