"""Which power the autopilot picks, and where it aims it."""

import pytest

from combat.autopilot.forecast.simulation import forecast, play_out
from combat.autopilot.strategies.games import strategy_for
from combat.rules.chance import Luck
from combat.rules.engine import runner
from combat.rules.engine.viewer import GM
from combat.rules.games import GAMES
from combat.rules.groups.proposal import propose
from tests.support.powers import always, conditions, duel, fighting, on_floor, power
from tests.support.rehearsal import Table, foe, hero

both_games = pytest.mark.parametrize("rules", GAMES)
HARM = {"damage": "Good"}
BLAST = power(HARM, name="Blast", uses=1, aim={"shape": "burst", "size": 3, "range": 20})
STUN = {"condition": {"name": "Asleep", "stunned": True}}


def choice(table, who="ada"):
    return strategy_for(table.game).choose(table.state, who)


def caught(table, move):
    return runner.preview(table.game, table.state, runner.parse(table.game, move), GM).caught


def play_turn(table, who="ada"):
    moves, luck, first = [], Luck(1), table.state.fight.turns_begun
    while table.state.fight.current == who and table.state.fight.turns_begun == first:
        moves.append(choice(table, who))
        table.send(moves[-1], luck)
        assert len(moves) < 9
    return [move.get("power", move["do"]) for move in moves]


@both_games
def test_a_burst_is_put_between_two_foes_and_only_while_it_has_a_use(rules):
    table = fighting(on_floor(duel(BLAST, rules=rules), ada=[5, 10], bart=[20, 8], cole=[20, 13]))
    assert caught(table, choice(table)) == ("bart", "cole")
    table.do("set_uses", "ada", power="Blast", left=0)
    assert choice(table)["do"] != "use"


@both_games
@pytest.mark.parametrize("side", ["heroes", "bystanders"])
@pytest.mark.parametrize("aim", [BLAST["aim"], {"shape": "cone", "size": 20}])
def test_an_area_is_aimed_off_so_as_to_spare_a_friend_or_else_not_used(rules, side, aim):
    table = duel(BLAST | {"aim": aim}, rules=rules)
    table.do("edit", "cole", sheet={"side": side})
    on_floor(table, ada=[5, 10], bart=[15, 10], cole=[15, 12])
    table.deal("AS KS") if (rules, side) == ("deadlands", "bystanders") else fighting(table)
    assert caught(table, choice(table)) == ("bart",)
    table.do("place", "cole", to=[15, 10])
    assert choice(table)["do"] != "use"


@both_games
def test_a_hidden_foe_is_not_aimed_at(rules):
    table = on_floor(duel(BLAST, rules=rules), ada=[5, 10], bart=[20, 8], cole=[20, 13])
    fighting(table).do("mark", "cole", hidden=True)
    with_cole_near = choice(table)
    table.do("place", "cole", to=[39, 19])
    assert choice(table) == with_cole_near


@both_games
def test_it_goes_round_a_wall_before_it_uses_a_bolt(rules):
    wall = {"from": [10, 8], "to": [10, 12]}
    table = duel(power(HARM, aim={"range": 20}), rules=rules)
    fighting(on_floor(table, wall, ada=[8, 10], bart=[22, 10], cole=[24, 10]))
    assert play_turn(table) == ["move", "Zap"]


@both_games
def test_a_weak_power_gives_way_to_an_attack(rules):
    skills = {"Fightin'": "Superb", "Brawl": "Superb", "Brawling": "Superb"}
    weak = power(HARM, roll={"trait": "Juggling", "difficulty": "Superb"})
    assert choice(fighting(duel(weak, rules=rules, skills=skills)))["do"] in {"strike", "attack"}


@both_games
def test_a_fallen_friend_is_healed_and_a_fallen_foe_never(rules):
    worst = GAMES[rules].ruleset.track.down_at
    table = fighting(duel(power({"heal": worst}), rules=rules))
    table.do("wound", "cole", level=worst)
    assert choice(table)["do"] != "use"
    table.do("edit", "cole", sheet={"side": "heroes"})
    assert choice(table)["targets"] == ("cole",)


@both_games
def test_nobody_is_hindered_twice(rules):
    table = fighting(duel(power(STUN), rules=rules))
    table.do("add_condition", "bart", **STUN["condition"])
    assert choice(table)["targets"] == ("cole",)


@both_games
def test_a_free_power_is_used_once_a_turn(rules):
    table = fighting(duel(power({"damage": "Fair"}, takes="free"), rules=rules))
    *others, last = play_turn(table)
    assert last == "Zap"
    assert others in (["strike"], ["attack"])


def test_a_hex_is_chosen_by_its_poker_odds_and_cast_only_on_spare_wind():
    def hex_(name, hand):
        return {"name": name, "level": "Great", "hand": hand, "wind": "2d6", "effects": [HARM]}

    table = fighting(duel(hexes=[hex_("Long shot", "Flush"), hex_("Spark", "Pair")]))
    assert choice(table)["power"] == "Spark"
    for _ in range(3):  # of its four Scratch boxes
        table.do("wound", "ada", level="scratch")
    assert choice(table)["do"] == "strike"


def test_a_toy_drops_a_damage_type_once_it_has_seen_it_fail():
    table = duel(
        power(HARM | {"type": "Fire"}), rules="toys", bart={"reactions": {"Fire": "immune"}}
    )
    fighting(table).send(first := choice(table), Luck(1))
    assert (first["targets"], choice(table)["targets"]) == (("bart",), ("cole",))


@both_games
def test_someone_held_out_of_reach_ends_the_turn(rules):
    table = fighting(on_floor(duel(rules=rules), ada=[2, 10], bart=[30, 8], cole=[30, 13]))
    table.do("add_condition", "ada", name="Held", move=0)
    assert play_turn(table) == ["end_turn"]


@both_games
@pytest.mark.parametrize("rounds", [None, 25])
def test_with_everyone_stunned_a_forecast_waits_if_that_will_end(rules, rounds):
    table = fighting(duel(rules=rules))
    for who in table.state.combatants:
        table.send(
            {"do": "add_condition", "who": who, **STUN["condition"], "rounds": rounds}, Luck(1)
        )
    ending = play_out(table.game, table.state, Luck(1))
    assert ("Asleep" in [c.name for c in ending.state.combatants["ada"].conditions]) == (not rounds)
    assert (ending.rounds > 10) if rounds else (ending.result == "stalemate")


@both_games
def test_a_forecast_names_the_powers_that_it_does_not_use(rules):
    bless = power({"condition": {"name": "Blessed", "modifier": 1}}, name="Bless")
    omen = power(name="Omen", text="A crow lands.")
    table = duel(BLAST, bless, omen, always("Hide", armour=1), rules=rules)
    *_, tally = forecast(table.game, table.state, 1, 1)
    assert tally.report()["ignores"][:2] == [
        "powers that are only text: Omen",
        "powers that do not wound, heal or hinder: Bless",
    ]


@both_games
def test_a_group_proposes_and_plays_a_power_unless_the_gm_says_not(rules):
    gang = (foe(name, group="Gang", powers=[power(STUN, uses=1)]) for name in ("Bart", "Cole"))
    table = Table(*gang, hero("Ada"), hero("Doc"), rules=rules)
    table.deal("AS KS QS") if rules == "deadlands" else table.do("start")
    plans = propose(table.game, table.state, {}, {}).members
    assert [plan.doings for plan in plans] == [("uses Zap on Ada",), ("uses Zap on Doc",)]
    assert [plan.chance for plan in plans] == [1, 1]
    steps = {"cole": {"target": "doc", "powers": False}}
    told = table.send({"do": "play_group", "who": "bart", "steps": steps}, Luck(1))
    assert (conditions(table, "ada"), conditions(table, "doc")) == (["Asleep"], [])
    assert "1 uses a power" in told[0].event.line(table.game.ruleset.ladder).detail


def test_a_groups_summary_says_whom_its_powers_wounded():
    gang = (foe(name, group="Gang", powers=[power(HARM)]) for name in ("Bart", "Cole"))
    table = Table(*gang, hero("Ada"), hero("Doc")).deal("AS KS QS")
    for _ in range(2):
        table.do("wound", "doc", level="very_hurt")
    steps = {"bart": {"target": "ada"}, "cole": {"target": "doc"}}
    told = table.do("play_group", "bart", steps=steps, luck=1)
    line = told[0].event.line(table.game.ruleset.ladder)
    assert line.detail == "Ada: Very Hurt. Doc: Incapacitated, down. 2 use powers"
    assert line.outcome == "Doc is down"
