"""The usual conditions and the GM's own, the rolls that they reach, and what a failure brings."""

import pytest

from combat.rules.engine.viewer import GM
from combat.rules.games import GAMES
from tests.support.powers import conditions, duel, fighting
from tests.support.rehearsal import ANN, Table, foe, hero
from tests.support.screens import ask_for, screen

both_games = pytest.mark.parametrize("rules", ["deadlands", "toys"])
SPOOKED = {"name": "Spooked", "modifier": -2, "on": ["Strength"], "rounds": 4}
LIFT = {"trait": "Strength", "difficulty": "Fair"}


def dialog(table, viewer, name, **query):
    return str(ask_for(table.game, table.state, viewer, name, **query).__html__())


def page(table, viewer):
    return "".join(part.__html__() for part in screen(table.game, table.state, viewer).values())


@both_games
def test_the_usual_conditions_are_sound_and_name_only_the_games_traits(rules):
    game = GAMES[rules]
    traits = {*game.ruleset.attributes, *game.ruleset.skills}
    assert len(game.conditions.usual) == 6
    assert game.conditions.courage in traits
    for terms in game.conditions.usual:
        assert game.types.sheet.checker().condition(terms) == terms
        assert {*terms.on, *([terms.shake_off.trait] if terms.shake_off else ())} <= traits


@both_games
def test_a_picked_condition_has_its_terms_and_a_time_stands_in_for_its_own(rules):
    table = duel(rules=rules)
    table.do("pick_condition", cast=["ada", "bart"], name="afraid")
    table.do("pick_condition", cast=["cole"], name="Afraid", rounds=2)
    (ada,), (cole,) = table["ada"]["conditions"], table["cole"]["conditions"]
    assert (ada["modifier"], ada["seconds"], ada["rounds"]) == (-1, 600, None)
    assert (cole["rounds"], cole.get("seconds")) == (2, None)
    table.do("pass_time", seconds=190)
    assert "Afraid −1, 7 minutes" in page(table, ANN)
    assert "7 minutes left" in dialog(table, ANN, "character", who="ada")
    assert "remove_condition" in page(table, GM)
    assert "remove_condition" not in table.shown_to(ANN)
    assert "Use Prone, Stunned" in str(table.refuses("pick_condition", cast=["ada"], name="Odd"))


@both_games
def test_the_gms_own_is_offered_again_whole_to_the_gm_alone_until_it_is_forgotten(rules):
    table = Table(hero("Ada", seat="ann"), foe("Bart", hidden=True), rules=rules)
    table.do("add_condition", "bart", **SPOOKED)
    table.do("add_condition", "bart", name="Prone", modifier=-5)
    table.do("pass_time", seconds=60)
    assert "Spooked" not in table.shown_to(ANN)
    assert "−2 on Strength · 4 rounds" in dialog(table, GM, "condition")
    assert "−5" not in dialog(table, GM, "condition")
    table.do("pick_condition", cast=["ada"], name="Spooked")
    table.do("forget_condition", name="Spooked")
    assert table["ada"]["conditions"] == [SPOOKED]
    assert "Spooked" not in dialog(table, GM, "condition")


def test_one_made_in_a_scene_that_is_not_shown_is_offered_at_the_table():
    table = duel()
    table.do("add_scene", name="Barn", id="barn")
    table.do("add", scene="barn", **foe("Dirk"))
    table.do("add_condition", "dirk", **SPOOKED)
    table.do("pick_condition", cast=["ada"], name="Spooked")
    assert conditions(table, "ada") == ["Spooked"]


def test_a_lost_turn_and_a_shake_off_are_told_plainly():
    table = fighting(duel())
    table.do("pick_condition", cast=["bart"], name="Stunned")
    table.do("pick_condition", cast=["cole"], name="Held")
    table.do("end_turn", "ada", dice="0000+000")
    assert [line for line in table.log(ANN)[-5:] if "Ada" not in line] == [
        "Bart rolls Health to shake off Stunned: Fair, failure",
        "Bart is Stunned, and loses the turn",
        "Cole rolls Strength to shake off Held: Good, success",
        "Cole is no longer Held",
    ]


WEST = {
    "check": {"trait": "Guts", "difficulty": "Fair"},
    "contest": {"trait": "Sneak", "target": "bart", "against": "Search"},
    "quick_draw": {"weapon": "Derringer"},
    "shoot": {"weapon": "Revolver", "targets": ["bart"]},
    "strike": {"target": "bart"},
    "medicine": {"target": "bart"},
    "cast": {"hex": "Spark"},
}
NURSERY = {
    "check": {"trait": "Climb", "difficulty": "Fair"},
    "attack": {"attack": "Poke", "target": "bart"},
    "repair": {"target": "bart", "level": "scratch", "materials": True},
}


def ready(rules):
    """Ada has the turn and can do all of those, and Bart is hurt."""
    skills = dict.fromkeys(("Guts", "Shootin'", "Fightin'", "Medicine", "Repair", "Climb"), "Fair")
    if rules == "toys":
        poke = {"name": "Poke", "skill": "Brawl", "type": "Poking"}
        easy = {"attributes": {"Repairability": "Superb"}}
        table = duel(rules=rules, bart=easy, attacks=[poke], skills=skills)
    else:
        guns = [{"name": "Revolver", "state": "drawn"}, "Derringer"]
        table = duel(weapons=guns, hexes=[{"name": "Spark", "level": "Good"}], skills=skills)
    fighting(table).do("wound", "bart", level="hurt" if rules == "deadlands" else "scratch")
    return table


def rolls_under_it(table, who):
    """The traits that they have just rolled, each of which must have taken the condition."""
    rolls = [roll for roll in table.rolls if roll.who == who]
    assert all(("Drunk", -1) in roll.modifiers for roll in rolls)
    return [roll.trait for roll in rolls]


@pytest.mark.parametrize(
    ("rules", "do"), [*(("deadlands", do) for do in WEST), *(("toys", do) for do in NURSERY)]
)
def test_a_condition_reaches_each_roll_and_its_odds(rules, do):
    table, arguments = ready(rules), (WEST if rules == "deadlands" else NURSERY)[do]
    sober = table.preview(do, "ada", **arguments).odds[0].chance
    table.do("add_condition", "ada", name="Drunk", modifier=-1)
    assert table.preview(do, "ada", **arguments).odds[0].chance < sober
    table.do(do, "ada", luck=1, **arguments)
    assert rolls_under_it(table, "ada")


def test_it_reaches_initiative_interrupts_and_healing():
    table = duel()
    table.do("add_condition_to_several", cast=["ada", "bart"], name="Drunk", modifier=-1)
    table.do("start")
    table.do("deal", dice="00000000-000", cards="AS KS QS")
    assert rolls_under_it(table, "ada") == ["Initiative"]
    table.do("hold", "ada")
    table.do("interrupt", "ada", dice="+0000000")
    assert rolls_under_it(table, "ada") == rolls_under_it(table, "bart") == ["Agility"]
    table.do("end_fight")
    table.do("wound", "bart", level="hurt")
    table.do("pass_time", seconds=5 * 86400, dice="0000")
    assert rolls_under_it(table, "bart") == ["Health"]


@both_games
def test_it_reaches_a_groups_turn(rules):
    table = Table(foe("Bart", group="Gang"), foe("Cole", group="Gang"), hero("Ada"), rules=rules)
    table.do("add_condition", "cole", name="Drunk", modifier=-1)
    table.deal("AS KS") if rules == "deadlands" else table.do("start")
    table.do("play_group", "bart", luck=1)
    assert rolls_under_it(table, "cole")


def test_a_toys_attack_and_defence_take_a_condition_on_the_attribute_in_them_once():
    table = ready("toys")
    table.do("add_condition", "ada", name="Drunk", modifier=-1, on=["Dexterity", "Brawl"])
    table.do("add_condition", "bart", name="Drunk", modifier=-1, on=["Mobility"])
    table.do("attack", "ada", dice="00000000", **NURSERY["attack"])
    assert [roll.result for roll in table.rolls] == [-3, -3]


@both_games
@pytest.mark.parametrize(("dice", "suffered"), [("0000", []), ("-000", ["Afraid"])])
def test_a_failure_is_told_first_and_suffered_with_the_roll(rules, dice, suffered):
    table = duel(rules=rules)
    table.do("ask_roll", combatants=["ada"], **LIFT, failure={"condition": "Prone"})
    table.do("ask_roll", combatants=["ada"], **LIFT, failure={"condition": "Afraid"})
    assert page(table, ANN).count("If you fail: Afraid (−1 on all rolls") == 1
    table.do("check", "ada", by=ANN, asked=True, dice=dice, **LIFT)
    assert (conditions(table, "ada"), table.view()["asks"]) == (suffered, [])


@pytest.mark.parametrize(
    ("rules", "failure", "dice", "wounds"),
    [
        ("deadlands", {"wind": "2d6"}, "", {"scratch": 2}),
        ("deadlands", {"damage": "good"}, "", {"very_hurt": 1}),
        ("toys", {"damage": "Good", "type": "fire"}, "0000", {"light": 1}),
    ],
)
def test_a_failure_can_harm(rules, failure, dice, wounds):
    table = duel(rules=rules)
    table.do("ask_roll", combatants=["ada"], **LIFT, failure=failure)
    table.do("check", "ada", secret=True, dice="-000", **LIFT)
    assert not table.wounds("ada")
    table.do("check", "ada", by=ANN, dice="-000" + dice, **LIFT)
    assert table.wounds("ada") == wounds


@pytest.mark.parametrize(
    ("rules", "failure", "field"),
    [
        ("toys", {"wind": "1d6"}, "wind"),
        ("toys", {"damage": "Fair", "type": "Ice"}, "type"),
        ("deadlands", {"damage": "Huge"}, "damage"),
        ("deadlands", {"damage": "Fair", "wind": "1d6"}, "wind"),
        ("deadlands", {"condition": "Odd"}, "condition"),
    ],
)
def test_a_bad_failure_is_refused_with_its_field(rules, failure, field):
    refusal = duel(rules=rules).refuses("ask_roll", combatants=["ada"], **LIFT, failure=failure)
    assert refusal.field == f"failure.{field}"
