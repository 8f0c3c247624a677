"""After any command the marks are true, undo restores, and no place in the fog shows."""

import pytest
from hypothesis import given, settings

from combat.rules.engine.viewer import GM
from tests.rules.deadlands.test_random_play import RandomDeadlands
from tests.rules.toys.test_random_play import ToysAtRandom
from tests.support.random_fog import InTheFog
from tests.support.random_play import randomness


class FoggedDeadlands(InTheFog, RandomDeadlands):
    pass


class FoggedToys(InTheFog, ToysAtRandom):
    pass


@pytest.mark.parametrize("game", [FoggedDeadlands, FoggedToys])
@settings(max_examples=max(1, settings.default.max_examples // 50))
@given(randomness)
def test_any_run_of_commands_in_the_fog_leaves_a_sound_table(game, random):
    table = game(random)
    table.enter_house(lambda command: table.attempt(command, GM)).play(60)
