"""Wounds, rest, Fudge points and experience."""

import pytest

from combat.rules.plain_fudge.growth import starting_allowances
from combat.rules.plain_fudge.healing import WEEK
from tests.rules.plain_fudge.arena import arena, attack, fight
from tests.support.powers import MARK, power
from tests.support.rehearsal import ANN, BOB


def wounded(table, *levels, who="ada"):
    for level in levels:
        table.do("wound", who, level=level)
    return table


def check(table, **arguments):
    table.do("check", "ada", trait="Health", difficulty="Fair", dice="0000", **arguments)
    return table.rolls[0].result


def test_only_the_worst_wound_counts_and_one_who_fights_on_still_feels_it():
    table = wounded(arena(), "scratch")
    assert [check(wounded(table, level)) for level in ("scratch", "hurt", "hurt")] == [0, -1, -2]
    wounded(table, "incapacitated").do("fight_on", "ada")
    assert check(table) == -2


def test_full_boxes_push_a_wound_up_and_past_the_last_is_dead():
    table = wounded(arena(), *["scratch"] * 7)
    assert (table["ada"]["status"], table["ada"]["worst_wound"]) == ("down", "near_death")
    assert wounded(table, "scratch")["ada"]["status"] == "dead"


def test_scratches_go_with_the_fight_and_players_learn_nothing_more_of_a_foe():
    table = wounded(wounded(fight(), "scratch", "scratch"), "scratch", "hurt", who="bart")
    table.told.clear()
    table.do("end_fight")
    assert (table.wounds("ada"), table.wounds("bart")) == ({}, {"hurt": 1})
    assert not [line for line in table.log(ANN) if "Bart" in line]


@pytest.mark.parametrize("steps", [1, 7])
@pytest.mark.parametrize(
    ("weeks", "left"),
    [
        (1, {"scratch": 1, "hurt": 1, "incapacitated": 1}),
        (2, {"scratch": 1, "very_hurt": 1}),
        (3, {"hurt": 1}),
        (5, {}),
    ],
)
def test_each_week_lowers_every_wound_a_level_however_it_is_passed(weeks, left, steps):
    table = wounded(arena(), "near_death", "hurt", "very_hurt")
    for _ in range(steps):
        table.do("pass_time", seconds=weeks * WEEK // steps)
    assert (table.wounds("ada"), table["ada"]["status"]) == (left, "down" if weeks == 1 else "up")


def test_a_wound_waits_for_the_box_below_and_the_dead_do_not_mend():
    table = wounded(wounded(arena(), "very_hurt"), "near_death", "dead", who="doc")
    table.do("pass_time", seconds=WEEK - 1)
    wounded(table, "hurt").do("pass_time", seconds=WEEK - 1)
    assert table.wounds("ada") == {"hurt": 1, "very_hurt": 1}
    table.do("pass_time", seconds=1)
    assert (table.wounds("ada"), table.wounds("doc")) == (
        {"scratch": 1, "hurt": 1},
        {"near_death": 1},
    )


def test_a_fudge_point_is_on_the_next_roll_alone_and_a_secret_roll_leaves_it():
    table = arena({"fudge_points": 1})
    table.do("spend_point", "ada", by=ANN)
    assert [check(table, secret=True), check(table), check(table)] == [0, 1, 0]
    assert table.refuses("spend_point", "ada").reason == "Ada has 0 Fudge points."


def test_a_fudge_point_can_go_on_a_resistance_roll():
    curse = power(MARK | {"resist": {"trait": "Willpower", "difficulty": "Good"}})
    table = arena({"fudge_points": 1}, {"powers": [curse]})
    table.do("set_options", options={"own_resistance": True})
    table.do("use", "bart", power="Zap", targets=["ada"])
    table.do("resist", "ada", chips=["point"], dice="0000", by=ANN)
    assert (table["ada"]["conditions"], table["ada"]["sheet"]["fudge_points"]) == ([], 0)


def test_a_fudge_point_lowers_a_wound_just_taken_and_brings_its_bearer_back():
    table = attack(fight({"fudge_points": 3}, {"scale": 3}, combat="simultaneous"), 0, 2)
    assert table.view(ANN)["combatants"]["ada"]["fresh_wound"] == {
        "level": "incapacitated",
        "points": 1,
    }
    assert "fresh_wound" not in table.view(BOB)["combatants"]["ada"]
    table.do("open_session")
    assert "fresh_wound" not in table.view(ANN)["combatants"]["ada"]
    table.do("undo")
    table.do("spend_point", "ada", on="wound", by=ANN)
    assert (table.wounds("ada"), table["ada"]["status"]) == ({"very_hurt": 1}, "up")
    table.do("spend_point", "ada", on="wound", by=ANN)
    assert table.wounds("ada") == {"hurt": 1}
    table.end_turns("doc", "bart")
    attack(table, 0, weapon="Bow")
    assert "has not just taken" in table.refuses("spend_point", "ada", on="wound").reason


def test_a_point_is_never_wasted_on_full_boxes_and_can_undo_a_death():
    table = wounded(arena({"fudge_points": 3}), "hurt", "very_hurt")
    assert "takes 2 Fudge points" in table.refuses("spend_point", "ada", on="wound").reason
    table.do("spend_point", "ada", on="wound", points=2)
    assert table.wounds("ada") == {"scratch": 1, "hurt": 1}
    wounded(table, "near_death", "near_death").do("spend_point", "ada", on="wound")
    assert (table["ada"]["status"], table.wounds("ada")["incapacitated"]) == ("down", 1)


def test_an_old_wound_cannot_be_lowered():
    table = wounded(arena({"fudge_points": 1}), "hurt")
    table.do("pass_time", seconds=60)
    assert table.refuses("spend_point", "ada", on="wound").field == "on"


@pytest.mark.parametrize(
    ("trait", "prices"), [("Juggling", [1, 1, 2, 4, 8, 16]), ("Strength", [6, 12, 24, 48])]
)
def test_each_level_has_its_price_and_legendary_needs_approval(trait, prices):
    table, paid = arena(), []
    table.do("award", combatants=["ada"], points=100)
    for _ in prices:
        before = table["ada"]["sheet"]["experience"]
        table.do("improve", "ada", trait=trait, by=ANN)
        if table.state.combatants["ada"].purchases:
            assert len(paid) == len(prices) - 1
            table.do("approve_purchase", "ada", name=trait)
        paid.append(before - table["ada"]["sheet"]["experience"])
    assert (paid, table.state.combatants["ada"].sheet.level(trait)) == (prices, 4)


def test_a_gift_and_a_power_are_bought_with_approval():
    table = arena({"experience": 18})
    for extra, name in (("gift", "Night eyes"), ("power", "Second sight")):
        table.do("buy", "ada", extra=extra, name=name, by=ANN)
        table.do("approve_purchase", "ada", name=name)
    sheet = table["ada"]["sheet"]
    assert (sheet["gifts"], sheet["powers"][0]["name"], sheet["experience"]) == (
        ["Night eyes"],
        "Second sight",
        0,
    )


def test_a_new_character_is_counted_against_the_starting_limits():
    ada = {"attributes": {"Strength": "Superb", "Health": "Mediocre"}, "faults": ["Vain"]}
    sheet = arena(ada, skill_levels=20).state.combatants["ada"].sheet
    assert [tuple(one)[1:] for one in starting_allowances(sheet)] == [(2, 3), (6, 20), (0, 3)]
    stated = arena(ada, attribute_levels=5).state.combatants["ada"].sheet
    assert starting_allowances(stated)[0].free == 5
