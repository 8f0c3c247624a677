"""The front page's fights, with the autopilot in the visitor's place."""

import pytest

from combat.autopilot.forecast.simulation import play_out
from combat.autopilot.strategies.games import strategy_for
from combat.rules.chance import Luck
from combat.rules.games import GAMES
from combat.rules.scenario import Rehearsal

FIGHTS = 120


def play(game, seed):
    """Whether the visitor had the first turn, and how it ended."""
    trial, luck, table = strategy_for(game).trial, Luck(seed), Rehearsal(game)
    for move in ({"do": "add", "ready_made": trial.hero}, *trial.setup):
        table.send(move, luck)
    turns = []

    def choose(state, who):
        if state.fight.current:
            turns.append(state.combatants[state.fight.current].name)
        return strategy_for(game).choose(state, who)

    ending = play_out(game, table.state, luck, choose)
    return turns[0] == trial.hero, ending


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_the_visitor_always_acts_first_and_wins_a_short_fight_about_three_times_in_four(game):
    firsts, endings = zip(*(play(game, seed) for seed in range(FIGHTS)), strict=True)
    assert all(firsts)
    assert 0.62 <= sum(ending.result == "heroes" for ending in endings) / FIGHTS <= 0.86
    assert sum(ending.rounds for ending in endings) / FIGHTS < 5
