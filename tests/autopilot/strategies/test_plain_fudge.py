"""What the autopilot does in plain Fudge alone: Fudge points, and any campaign's settings."""

import io
import json
import random
from collections import Counter

import pytest
from django.core.management import call_command

from combat.autopilot.forecast.simulation import forecast, play_out
from combat.autopilot.strategies.games import reactions, strategy_for
from combat.rules.chance import Luck
from combat.rules.games import GAMES
from combat.rules.scenes.ready_made import ready_made_scenes
from tests.rules.plain_fudge.arena import ARMED, SWORD, attack, fight
from tests.support.random_powers import Inventor
from tests.support.rehearsal import Table, foe, hero

PILOT = strategy_for(GAMES["fudge"])


@pytest.mark.parametrize(
    ("damage", "held", "spent"),
    [
        (2, 5, 0),  # a Scratch hampers nobody
        (3, 2, 1),
        (3, 1, 0),  # the last is kept for a fall
        (7, 1, 1),
        (9, 1, 0),  # it would still be down
        (9, 3, 2),
    ],
)
def test_points_go_on_a_wound_only_where_they_help(damage, held, spent):
    sword = SWORD | {"damage": damage - 2}
    table = attack(fight({"weapons": [sword]}, {"fudge_points": held}), 2, 0)
    moves = reactions(table.game, table.state)
    assert [move["points"] for move in moves.values()] == [spent] * bool(spent)
    for move in moves.values():
        table.do(move.pop("do"), **move)
        assert table.state.combatants["bart"].is_up
    assert not reactions(table.game, table.state)


@pytest.mark.parametrize(("held", "first"), [(2, "attack"), (9, "spend_point")])
def test_only_a_spare_point_goes_on_an_attack_and_only_one(held, first):
    table = fight({"fudge_points": held})
    move = PILOT.choose(table.state, "ada")
    assert move["do"] == first
    if first == "spend_point":
        table.do(move.pop("do"), **move)
        assert PILOT.choose(table.state, "ada")["do"] == "attack"


def test_it_walks_up_to_strike_though_a_gm_would_allow_the_reach():
    table = fight({"weapons": [SWORD]})
    table.do("lay_mat", width=30, height=20)
    for who, at in ("ada", [5, 5]), ("bart", [9.5, 5]), ("doc", [25, 15]):
        table.do("place", who, to=at)
    assert PILOT.choose(table.state, "ada")["do"] == "move"


def test_a_forecast_counts_the_points_that_keep_a_hero_up():
    def wins(held):
        table = Table(hero("Ada", fudge_points=held, **ARMED), foe("Bart", **ARMED), rules="fudge")
        *_, tally = forecast(table.game, table.state, 60, 1)
        return tally.report()["heroes"]

    assert wins(6) > wins(0) + 0.2


@pytest.mark.parametrize(
    ("start", "threat"), [("fantasy", "Young Dragon"), ("modern", "The Cleaner")]
)
def test_each_starting_set_has_a_foe_who_is_a_match_for_its_heroes(start, threat):
    table, game = Table(rules="fudge"), GAMES["fudge"].house_rules.starting_from(start)
    table.do("set_rules", **game.house_rules.settings.model_dump(mode="json"))
    for sheet in game.ready_made:
        if sheet.side == "heroes" or sheet.name == threat:
            table.do("add", ready_made=sheet.name)
    *_, tally = forecast(table.game, table.state, 30, 1)
    assert 0 < tally.report()["foes"] < 0.6


def test_a_forecast_from_a_file_goes_by_its_own_rules_or_a_ruleset_files(tmp_path):
    """On this track no weapon can wound."""
    wounds = [{"name": "Nick", "from": 90}, {"name": "Out", "from": 99, "down": True}]
    settings, file, ruleset = {"wounds": wounds, "graze": False}, tmp_path / "a", tmp_path / "b"
    stamp = {"format": "phudge-ruleset", "version": 1, "name": "Ours", "rules": "fudge"}
    ruleset.write_text(json.dumps(stamp | {"settings": settings}))

    def stalemates(*steps, **options):
        cast, out = [hero("Ada", **ARMED)["sheet"], foe("Bart", **ARMED)["sheet"]], io.StringIO()
        file.write_text(json.dumps({"rules": "fudge", "combatants": cast, "steps": steps}))
        call_command("forecast", file, fights=2, seed=1, json=True, stdout=out, **options)
        return json.loads(out.getvalue())["stalemate"]

    change = {"do": "set_rules", **settings}
    assert stalemates() == stalemates({"do": "start"}, change) == 0
    assert stalemates(change) == stalemates(ruleset=ruleset) == 1


def any_settings(rng):
    lowest, levels = rng.randint(-5, -2), rng.randint(2, 7)
    attributes = rng.sample(["Might", "Agility", "Health", "Wits", "Sword"], rng.randint(1, 5))
    down, penalty, least, wounds = rng.randrange(1, levels), 0, 0, []
    for rank in range(levels):
        least, penalty = least + rng.randint(1, 2), penalty - rng.randint(0, 1) * (rank < 6)
        row = {"from": least, "boxes": rng.randint(1, 3), "penalty": penalty, "down": rank >= down}
        wounds.append({"name": f"Cut {'abcdefg'[rank]}", **row})
    roles = ("strength", "toughness", "initiative", "courage")
    return {
        "ladder": [f"Rung {letter}" for letter in "abcdefghijkl"[: rng.randint(3, 6) - lowest]],
        "lowest": lowest,
        "attributes": attributes,
        "skills": rng.sample(["Dodge", "Bow", "Magic", "Club"], rng.randint(0, 4)),
        **{role: rng.choice([*attributes, ""]) for role in roles},
        "wounds": wounds,
        "combat": rng.choice(["alternating", "simultaneous"]),
        **{option: rng.random() < 0.5 for option in ("graze", "damage_roll")},
    }


def any_fight(rng):
    table = Table(rules="fudge")
    table.do("set_rules", **any_settings(rng))
    if scene := rng.choice([None, *ready_made_scenes(table.game)]):
        table.do("add_scene", id="here", ready_made=scene.name)
        table.do("show_scene", scene="here")
        table.do("reveal", all=True)
    for side in ("heroes", "foes") * rng.randint(1, 2):
        sheet = rng.choice(table.game.ready_made)
        own = {"side": side, "fudge_points": rng.randint(0, 4)}
        if rng.random() < 0.3:
            own["powers"] = Inventor(table.game, rng).powers(sheet)
        at = {"at": [rng.uniform(13, 31), rng.uniform(15, 17)]} if scene else {}
        veiled = side == "foes" and rng.random() < 0.2
        table.do("add", ready_made=sheet.name, sheet=own, mysterious=veiled, **at)
    table.do("start", surprised=rng.sample(list(table.state.combatants), rng.randint(0, 1)))
    return table


@pytest.mark.soak
def test_under_any_settings_no_command_is_refused_and_nobody_is_stuck(size, measured):
    fights, results = size(16, 600), Counter()
    for seed in range(fights):
        table = any_fight(random.Random(seed))
        results[play_out(table.game, table.state, Luck(seed)).result] += 1
    measured("endings", dict(results))
    assert results["stalemate"] < fights / 5
    assert min(results["heroes"], results["foes"]) > fights / 6
