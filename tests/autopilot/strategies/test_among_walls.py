"""Advice, group plans, the autopilot and the forecast on floors with walls."""

import random

import pytest

from combat.autopilot.forecast.simulation import forecast, play_out
from combat.autopilot.strategies.games import strategy_for
from combat.rules.chance import Luck
from combat.rules.games import GAMES
from combat.rules.groups.proposal import propose
from combat.rules.scenes import looking
from tests.support.rehearsal import ANN
from tests.support.screens import all_html
from tests.support.walled import WalledTable

pytestmark = pytest.mark.parametrize("rules", GAMES)


def divide(kind="door", *state):
    return ((10, 0), (10, 2)), ((10, 2), (10, 4), kind, *state), ((10, 4), (10, 20))


def until_it_attacks(table, who):
    """What the autopilot has it do, while the others wait."""
    done = []
    for _ in range(20):
        if table.current != who:
            table.do("end_fight")
            table.fight(who)
        move = strategy_for(table.game).choose(table.state, who)
        done.append(move.pop("do"))
        table.do(done[-1], luck=1, **move)
        if done[-1] in {"shoot", "strike", "attack"}:
            break
    return [do for do in done if do != "end_turn"]


def report(table, fights):
    *_, tally = forecast(table.game, table.state, fights, 1)
    return tally.report()


@pytest.mark.parametrize("armed", [True, False])
def test_a_foe_goes_round_by_the_door_and_opens_it(rules, armed):
    table = WalledTable(rules, *divide(), armed=armed, ada=(9, 12), cal=(11, 12)).fight("cal")
    *before, last = until_it_attacks(table, "cal")
    assert last in {"shoot", "strike", "attack"}
    assert (set(before), before.count("door")) == ({"move", "door"}, 1)


def test_a_shooter_who_cannot_get_in_goes_to_a_window(rules):
    table = WalledTable(rules, *divide("window"), ada=(5, 8), cal=(11, 12)).fight("cal")
    assert until_it_attacks(table, "cal")[-1] in {"shoot", "attack"}


def test_a_shooter_takes_cover_and_picks_the_target_in_the_open(rules):
    walls = ((13, 12), (13, 15), "low"), ((8, 2), (8, 9), "low")
    table = WalledTable(rules, *walls, ada=(16, 10), cal=(7, 6), dan=(7, 12)).fight()
    assert until_it_attacks(table, "ada")[0] == "move"
    assert 13 < table.at("ada")[0] <= 15
    ada = table.state.combatants["ada"]
    assert (ada.last_target if rules == "fudge" else ada.habit.target) == "dan"


def test_a_hero_does_not_know_of_an_unseen_foe_and_looks_where_one_was_last_seen(rules):
    table = WalledTable(rules, *divide(), fog="sight", ada=(2, 3), cal=(20, 15)).fight()
    assert strategy_for(table.game).choose(table.state, "ada")["do"] in {"hold", "end_turn"}
    for at in (8, 18), (20, 15):
        table.do("place", "cal", to=table.scaled(at))
    to = strategy_for(table.game).choose(table.state, "ada")["to"]
    assert (to[1] / table.unit - 3) / (to[0] / table.unit - 2) == pytest.approx(15 / 6, abs=0.05)


@pytest.mark.parametrize("way_in", [("door", "locked"), ("secret",)])
def test_the_forecast_says_when_the_sides_cannot_get_at_each_other(rules, way_in):
    found = report(WalledTable(rules, *divide(*way_in), ada=(9, 12), cal=(11, 12)), 3)
    assert (found["stalemate"], found["standoff"]) == (1, 1)


def test_a_forecast_in_fog_draws_no_sight_and_comes_to_a_fight(rules, monkeypatch):
    table = WalledTable(rules, *divide(), fog="sight", ada=(5, 12), cal=(15, 12))
    monkeypatch.setattr(looking, "visible_from", None)
    assert report(table, 3)["stalemate"] == 0


def test_a_player_is_advised_to_go_round_then_to_open_the_door(rules):
    table = WalledTable(rules, *divide(), ada=(9, 12), cal=(11, 12)).fight()
    assert "Cal is behind something" in all_html(table.game, table.state, ANN)
    table.do("place", "ada", to=table.scaled((9, 3)))
    assert "Open the door" in all_html(table.game, table.state, ANN)
    table.do("door", wall="w2", state="locked")
    assert "No enemy is within reach" in all_html(table.game, table.state, ANN)


def test_a_group_is_played_as_proposed_each_with_its_own_cover(rules):
    walls = ((4, 9), (6, 9), "low"), ((10, 0), (10, 9)), ((10, 9), (10, 11), "door")
    places = {"ada": (5, 10), "b1": (5, 2), "b2": (5, 18), "b3": (11, 10)}
    table = WalledTable(rules, *walls, ((10, 11), (10, 20)), **places).fight("b1")
    plans = propose(table.game, table.state, {}, {}).members
    assert ["heavy cover: a low wall" in plan.terms for plan in plans] == [True, False, False]
    assert plans[2].doings[0] == "opens a door"
    misses = "---- ++++ " * 6 if table.is_toys else "--00 " * 3
    told = table.do("play_group", "b1", dice=misses)
    assert {one.event.who for one in told if one.event.kind.endswith("attacked")} == {
        "B1",
        "B2",
        "B3",
    }


def test_a_group_that_can_get_at_nobody_is_given_no_targets(rules):
    walls = divide("door", "locked")
    table = WalledTable(rules, *walls, ada=(5, 10), b1=(15, 10), b2=(15, 12)).fight("b1")
    assert [one.step.target for one in propose(table.game, table.state, {}, {}).members] == [
        None
    ] * 2


def random_table(rules, seed):
    chance = random.Random(seed)
    kinds = [(), (), (), ("door",), ("door",), ("door", "locked"), ("window",), ("low",)]
    edges = [
        ((x, y), (x + across, y + down), *chance.choice(kinds))
        for x in range(0, 30, 5)
        for y in range(0, 20, 5)
        for across, down in ((5, 0), (0, 5))
        if chance.random() < 0.45
    ]
    places = {who: (chance.randrange(30), chance.randrange(20)) for who in ("ada", "b1", "b2")}
    fog = chance.choice(["off", "sight"])
    return WalledTable(rules, *edges, fog=fog, armed=chance.random() < 0.5, **places).fight("b1")


@pytest.mark.parametrize("seed", range(3))
def test_on_a_random_floor_no_command_is_refused_and_nobody_walks_for_ever(rules, seed):
    table = random_table(rules, seed)
    ending = play_out(table.game, table.state, Luck(seed))
    assert ending.result != "stalemate" or ending.is_standoff
