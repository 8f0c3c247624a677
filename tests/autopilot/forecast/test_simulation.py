"""The forecast against what can be known without it. Every fight is seeded."""

import io
import json
import random
from collections import Counter
from fractions import Fraction
from itertools import product
from math import sqrt

import pytest
from django.core.management import CommandError, call_command

from combat.autopilot.forecast.simulation import forecast, interval, launched, play_out, under_way
from combat.autopilot.strategies.games import strategy_for
from combat.rules.chance import Luck
from combat.rules.engine import runner
from combat.rules.engine.viewer import GM
from combat.rules.games import GAMES
from combat.rules.refusal import Refusal
from tests.support.random_powers import Inventor
from tests.support.rehearsal import Table, foe, hero

PAIRS = {
    "deadlands": ("Cora Vance", "Bandit Boss"),
    "toys": ("Captain Tuppence", "Patience Patch"),
    "fudge": ("Sellsword", "Pathfinder"),
}


def report(table, fights, seed=1):
    *_, tally = forecast(table.game, table.state, fights, seed)
    return tally.report()


def ready(name, side, **more):
    return {"ready_made": name, "sheet": {"side": side}, **more}


def mirror(rules):
    cast = (ready(name, side) for side in ("heroes", "foes") for name in PAIRS[rules])
    return Table(*cast, rules=rules)


def dice(count):
    return Counter(map(sum, product((-1, 0, 1), repeat=count)))


def still_up_after(lead, power):
    """From the written rules: the chance that a toy stands after 0, 1, 2... attacks."""
    hit = sum(ways for total, ways in dice(8).items() if lead + total > 0) / 3**8
    tracks = {(0, 0, 0): 1.0}
    for _ in range(101):
        yield sum(tracks.values())
        after = Counter()
        for track, chance in tracks.items():
            after[track] += chance * (1 - hit)
            for total, ways in dice(4).items():
                marked, margin = list(track), power + total
                if margin >= 0:
                    free = [row for row in range(margin, 3) if track[row] < (4, 2, 2)[row]]
                    if not free:
                        continue
                    marked[free[0]] += 1
                after[tuple(marked)] += chance * hit * ways / 81
        tracks = after


@pytest.mark.soak
def test_a_toy_duel_agrees_with_the_exact_calculation(size, measured):
    ada = hero("Ada", attributes={"Mobility": "Good"}, skills={"Brawl": "Good", "Dodge": "Fair"})
    bart = foe("Bart", attributes={"Strength": "Good"}, skills={"Brawl": "Great", "Dodge": "Fair"})
    bart_up, ada_up = list(still_up_after(1, 0)), list(still_up_after(1, 1))
    # Ada goes first, and each has two attacks a round.
    by_round = [(bart_up[n] - bart_up[n + 2]) * ada_up[n] for n in range(0, 100, 2)]
    exact, fights = sum(by_round), size(800, 20_000)
    over_at_once = 1 - bart_up[2] * ada_up[2]
    found = report(Table(ada, bart, rules="toys"), fights)
    measured("heroes win, exact and forecast", (round(exact, 4), found["heroes"]))
    assert found["heroes"] == pytest.approx(exact, abs=3 * sqrt(0.25 / fights))
    assert found["rounds"]["1"] == pytest.approx(over_at_once, abs=3 * sqrt(0.25 / fights))
    assert found["risks"]["ada"]["down"] == found["foes"] > found["risks"]["ada"]["dead"] > 0


@pytest.mark.soak
def test_mirror_sides_in_deadlands_win_about_equally_often(size, measured):
    fights = size(300, 10_000)
    found = report(mirror("deadlands"), fights)
    measured("heroes win", found["heroes"])
    assert found["stalemate"] == 0
    assert found["heroes"] == pytest.approx(0.5, abs=3 * sqrt(0.25 / fights))


def any_legal_move(game, state, who, rng):
    """Any of the things that a player could press, but never at a friend."""
    one = state.combatants[who]
    targets = [o.id for o in state.fighters() if o.is_up and o.is_hero != one.is_hero]
    moves = [{"do": do} for do in ("end_turn", "hold", "interrupt", "pass")]
    for target in targets:
        moves += [{"do": "strike", "target": target}]
        for attack in getattr(one.sheet, "usable_attacks", ()):
            moves += [{"do": "attack", "attack": attack.name, "target": target}]
        for weapon in getattr(one, "weapons", ()):
            moves += [{"do": "strike", "weapon": weapon, "target": target}]
            shot = {"do": "shoot", "weapon": weapon, "targets": [target]}
            moves += [shot, shot | {"mode": "snap", "shots": 2}]
    for weapon in getattr(one, "weapons", ()):
        moves += [{"do": do, "weapon": weapon} for do in ("draw", "quick_draw", "reload")]
    if game.key == "deadlands":
        moves += [{"do": "keep", "card": card} for card in state.fight.hand_of(who).cards]
    else:
        moves += [{"do": "move", "inches": 1}]
        for ally in (o for o in state.fighters() if o.is_hero == one.is_hero):
            repair = {"do": "repair", "target": ally.id, "materials": True}
            moves += [repair | {"level": wound.level} for wound in ally.wounds[-1:]]
    rng.shuffle(moves)
    for move in moves:
        try:
            runner.perform(game, state, runner.parse(game, move | {"who": who}), GM, Luck(0))
        except Refusal:
            continue
        return move | {"who": who}
    raise AssertionError(f"{who} has no legal move")


@pytest.mark.soak
@pytest.mark.parametrize("rules", GAMES)
def test_the_autopilot_beats_random_legal_play(rules, size, measured):
    table, rng, luck, wins = mirror(rules), random.Random(1), Luck(1), 0
    game, fights = table.game, size(50, 2000)
    state = under_way(game, table.state)
    for number in range(fights):
        side = ("heroes", "foes")[number % 2]  # in Toys, the heroes win ties for the order

        def choose(state, who, side=side):
            if state.combatants[who].sheet.side == side:
                return strategy_for(game).choose(state, who)
            return any_legal_move(game, state, who, rng)

        wins += play_out(game, state, luck, choose).result == side
    measured("the autopilot wins", wins / fights)
    assert wins / fights >= 0.7


def any_table(game, rng):
    options = {
        name: rng.random() < 0.5
        for name, field in game.types.options.model_fields.items()
        if field.annotation is bool
    }
    table, names = Table(rules=game.key, **options), [sheet.name for sheet in game.ready_made]
    for _ in range(rng.randint(1, 4)):
        table.do("add", **ready(rng.choice(names), "heroes"))
    for _ in range(rng.randint(1, 3)):
        marks = {mark: rng.random() < 0.3 for mark in ("hidden", "mysterious", "grouped")}
        table.do("add", **ready(rng.choice(names), "foes", count=rng.randint(1, 2), **marks))
    everyone = list(table.state.combatants)
    for one in rng.sample(list(table.state.combatants.values()), rng.randint(0, 2)):
        table.do("edit", one.id, sheet={"powers": Inventor(game, rng).powers(one.sheet)})
    if rng.random() < 0.6:
        width, height = rng.uniform(5, 150), rng.uniform(5, 150)
        table.do("lay_mat", width=width, height=height)
        for who in everyone:
            table.do("place", who, to=[rng.uniform(0, width), rng.uniform(0, height)])
    table.do("wound", rng.choice(everyone), level=rng.choice(game.ruleset.track.levels[:3]), luck=1)
    table.do("start", surprised=rng.sample(everyone, rng.randint(0, 2)), luck=1)
    return table


@pytest.mark.soak
@pytest.mark.parametrize("rules", GAMES)
def test_fights_of_every_shape_end_with_no_refusal_and_nobody_stuck(rules, size, measured):
    game, fights = GAMES[rules], size(60, 10_000)
    results = Counter(
        play_out(game, any_table(game, random.Random(seed)).state, Luck(seed)).result
        for seed in range(fights)
    )
    measured("endings", dict(results))
    assert results["stalemate"] < fights / 10
    assert min(results["heroes"], results["foes"]) > fights / 5


def test_a_fight_that_nobody_can_win_is_cut_off_as_a_stalemate():
    proof = {"reactions": {"Crushing": "immune"}}
    found = report(Table(hero("Ada", **proof), foe("Bart", **proof), rules="toys"), 3)
    assert (found["stalemate"], found["rounds"], found["median_rounds"]) == (1, {}, None)


def test_a_forecast_goes_on_from_the_middle_of_a_fight_and_leaves_it_as_it_was():
    gun = {"weapons": [{"name": "Revolver", "state": "drawn"}], "skills": {"Shootin'": "Superb"}}
    ahead = Table(hero("Ada", **gun), foe("Bart", **gun)).deal("AS 2S")
    behind, before = Table(hero("Ada", **gun), foe("Bart", **gun)).deal("2S AS"), ahead.view()
    assert report(ahead, 50)["heroes"] > 0.7 > 0.3 > report(behind, 50)["heroes"]
    assert ahead.view() == before


def test_a_scene_meets_the_heroes_and_not_the_foes_of_the_fight_that_is_on():
    table = Table(hero("Ada"), foe("Bart")).deal("AS KS")
    table.do("add_scene", id="den", name="Wolves")
    table.do("add", **foe("Wolf"), scene="den")
    state = launched(table.game, table.state, "den")
    assert [one.name for one in state.fighters()] == ["Ada", "Wolf"]


def test_the_interval_is_wilsons():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def run(file, *arguments, stderr=None):
    out = io.StringIO()
    call_command("forecast", file, "--fights", "30", *arguments, stdout=out, stderr=stderr)
    return out.getvalue()


@pytest.fixture
def duel(tmp_path):
    file, cast = tmp_path / "duel.json", [hero("Ada")["sheet"], foe("Bart")["sheet"]]
    file.write_text(json.dumps({"rules": "toys", "combatants": cast}))
    return file


def test_the_command_gives_the_same_fractions_for_the_same_seed(duel):
    first, again, other = (json.loads(run(duel, "--json", "--seed", seed)) for seed in "112")
    assert first == again
    assert first["rounds"] != other["rounds"]
    shares = (Fraction(first[key]).limit_denominator(30) for key in ("heroes", "foes", "stalemate"))
    assert sum(shares) == 1


@pytest.mark.parametrize("is_terminal", [True, False])
def test_the_command_draws_a_progress_bar_only_on_a_terminal(duel, is_terminal):
    class Screen(io.StringIO):
        def isatty(self):
            return is_terminal

    screen = Screen()
    assert "Heroes win" in run(duel, "--seed", "1", stderr=screen)
    assert ("15 of 30" in screen.getvalue()) == is_terminal


def test_the_command_says_why_one_side_is_no_fight(duel):
    duel.write_text(json.dumps({"rules": "toys", "combatants": [{"name": "Ada"}]}))
    with pytest.raises(CommandError, match="no foes are standing"):
        run(duel)
