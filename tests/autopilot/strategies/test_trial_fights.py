"""The front page's fights, with the autopilot in the visitor's place."""

from itertools import combinations

import pytest

from combat.autopilot.forecast.simulation import play_out
from combat.autopilot.strategies.games import strategy_for, trial_of
from combat.rules.chance import Luck
from combat.rules.engine.viewer import is_out_of_sight
from combat.rules.games import GAMES
from combat.rules.scenario import Rehearsal
from combat.rules.scenes.mat import distance
from combat.rules.scenes.ready_made import drawings_of
from combat.rules.toys.perception.advice import advise
from combat.rules.toys.ruleset import ACTIONS

FIGHTS = 60
TRIED = {key: game for key, game in GAMES.items() if trial_of(game)}


def opened(game, luck):
    trial, table = strategy_for(game).trial, Rehearsal(game)
    for move in ({"do": "add", "ready_made": trial.hero}, *trial.setup):
        table.send(move, luck)
    return table


def play(game, seed):
    """Whether the visitor had the first turn, whether a foe had any, and how it ended."""
    trial, luck = strategy_for(game).trial, Luck(seed)
    table, turns = opened(game, luck), []

    def choose(state, who):
        if state.fight.current:
            turns.append(state.combatants[state.fight.current])
        return strategy_for(game).choose(state, who)

    ending = play_out(game, table.state, luck, choose)
    return turns[0].name == trial.hero, any(one.is_foe for one in turns), ending


@pytest.mark.parametrize("game", TRIED.values(), ids=list(TRIED))
def test_the_visitor_always_acts_first_and_wins_a_short_fight_about_three_times_in_four(game):
    firsts, answered, endings = zip(*(play(game, seed) for seed in range(FIGHTS)), strict=True)
    assert all(firsts)
    assert sum(answered) / FIGHTS >= 0.95
    assert 0.6 <= sum(ending.result == "heroes" for ending in endings) / FIGHTS <= 0.9
    assert sum(ending.rounds for ending in endings) / FIGHTS < 5.5


@pytest.mark.parametrize("game", TRIED.values(), ids=list(TRIED))
def test_it_opens_on_a_ready_made_scene_with_every_token_in_sight_and_room_round_it(game):
    state = opened(game, Luck(1)).state
    assert state.floor.picture in drawings_of(game)
    assert not any(is_out_of_sight(one) for one in state.combatants.values())
    for pair in combinations(state.combatants.values(), 2):
        assert distance(*pair) > 1.5 * game.scale.token_size


def test_the_gunfighter_has_two_foes_at_short_range():
    everyone = opened(GAMES["deadlands"], Luck(1)).state.combatants
    cora = everyone["cora-vance"]
    for foe in ("bandit", "hired-gun"):
        assert distance(cora, everyone[foe]) <= cora.sheet.weapon("Revolver").range


def test_in_the_bedroom_a_foe_acts_however_well_the_visitor_rolls():
    table = opened(GAMES["toys"], luck := Luck(1))
    foes = [one.id for one in table.state.combatants.values() if one.is_foe]
    for who in foes[:ACTIONS]:
        table.send({"do": "wound", "who": who, "level": "dead"}, luck)
    table.send({"do": "end_turn", "who": "zoomer-rex"}, luck)
    assert table.state.fight.current in foes
    assert "patience-patch" in table.state.fight.surprised


def test_the_toy_is_advised_to_use_its_best_attack_on_the_foe_that_dreads_it():
    state = opened(GAMES["toys"], Luck(1)).state
    advice = advise(state, state.combatants["zoomer-rex"], is_mending=False, could_mend=False)
    assert (advice.kind, advice.attack, advice.target) == (
        "attack",
        "Snap",
        "bath-sponge",
    )
