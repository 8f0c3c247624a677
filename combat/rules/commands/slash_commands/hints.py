"""Examples of typed rolls, in the words of the game that is being played."""

from combat.rules.engine.game import AnyGame
from combat.rules.fudge.ladder import GOOD


def a_trait(game: AnyGame) -> str:
    return game.conditions.courage or game.ruleset.attributes[0]


def a_check(game: AnyGame) -> str:
    return f"{a_trait(game)}+1 vs {game.ruleset.ladder.word(GOOD)}"


def how_to_roll(game: AnyGame) -> str:
    rolls = f"/roll {a_check(game)}, /roll {game.ruleset.ladder.word(GOOD + 1)}, /roll 4dF+1"
    return f"Try {rolls} or /roll 2d6, with any label after #."
