"""The editor's sentences say every power, and each game's words are offered."""

from dataclasses import replace

import pytest
from hypothesis import given, seed, settings

from combat.rules.games import GAMES
from combat.rules.powers.power_words import describe_power
from combat.rules.powers.reading import read_power
from combat.rules.powers.ready_made import ready_made_powers
from combat.rules.powers.vocabulary import Vocabulary
from combat.screens.shared.power_editor.dialog import pattern_chooser
from combat.screens.shared.power_editor.sentences import Sentences
from combat.screens.shared.power_editor.values import power_values
from tests.support.power_strategies import powers
from tests.support.powers import DYNAMITE, always, power

DEADLANDS = GAMES["deadlands"]
each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def written_again(game, values):
    sentences = Sentences(game, values)
    written = sentences.power()
    assert sentences.fault is None
    return read_power(game, written)


@each_game
def test_any_power_comes_through_the_sentences_unchanged(game):
    @seed(1)
    @settings(max_examples=25, deadline=None, database=None)
    @given(powers(game))
    def check(one):
        assert written_again(game, power_values(one)) == one

    check()
    for one in ready_made_powers(game):
        assert written_again(game, power_values(one)) == one


@each_game
def test_each_pattern_is_a_good_power_whatever_was_tried_before(game):
    patterns = pattern_chooser(game, {}).patterns
    assert len(patterns) == 9
    left_over = {}
    for pattern in patterns:
        left_over |= pattern.values
        assert written_again(game, left_over) == written_again(game, pattern.values)


def test_a_game_that_counts_damage_in_numbers_gets_numbers():
    class Sheet(DEADLANDS.types.sheet):
        vocabulary = Vocabulary(damage=lambda written: str(int(written)))

    game = replace(DEADLANDS, types=replace(DEADLANDS.types, sheet=Sheet))
    patterns = {pattern.label: pattern.values for pattern in pattern_chooser(game, {}).patterns}
    assert "Rider" not in patterns
    bolt = written_again(game, patterns["Bolt"] | {"effects.0.damage": "7", "wind?": "yes"})
    assert (bolt.effects[0].damage, bolt.wind) == ("7", "")


DEAFENED = {
    "condition": {"name": "Deafened", "modifier": -1, "on": ["Perception"], "rounds": 2},
    "resist": {"trait": "Health", "difficulty": "Good"},
}


@pytest.mark.parametrize(
    ("written", "words"),
    [
        (
            DYNAMITE | {"effects": [{"damage": "Great"}, DEAFENED]},
            (
                "A burst of 5 yards within 15 yards: Great damage; Deafened (−1 on Perception) for "
                "2 rounds unless Health makes Good. Agility against Fair; 2 uses."
            ),
        ),
        (always("Hide", armour=2, move=0.5), "Always on: armour +2, half move."),
        (
            power({"push": 1}, when="on_hit", uses=1, refill="fight", **{"with": "Bite"}),
            "On a hit with Bite: pushed 1 yard. 1 use a fight.",
        ),
        (power(text="Smells gold."), "Smells gold."),
    ],
)
def test_a_power_is_put_into_plain_words(written, words):
    assert describe_power(DEADLANDS, read_power(DEADLANDS, written)) == words
