"""At a table where players roll their own resistance. Bart, a foe, uses powers on Ann's Ada."""

from fractions import Fraction

import pytest

from combat.rules.engine.viewer import GM
from combat.rules.powers.waiting import MOST_PUT_OFF
from tests.support.powers import MARK, conditions, duel, fighting, power
from tests.support.rehearsal import ANN, BOB, hero
from tests.support.screens import screen

BOTH = pytest.mark.parametrize("rules", ["deadlands", "toys"])
STRONG = {"trait": "Strength", "difficulty": "Good"}
RESISTED = MARK | {"resist": STRONG}
FAILS, PASSES = "0000", "+000"


def giving(name, **terms):
    return {"condition": {"name": name, **terms}}


def table_of(*effects, rules="deadlands", **fields):
    zap = power(*effects, aim={"shape": "burst", "size": 5}, **fields)
    options = {"own_resistance": True, "typed_dice": True}
    return duel(rules=rules, bart={"powers": [zap]}, options=options)


def zap(table, *others, dice=""):
    table.do("use", "bart", power="Zap", targets=["ada", *others], dice=dice)
    return table


@BOTH
@pytest.mark.parametrize(("dice", "marked"), [(FAILS, ["Marked"]), (PASSES, [])])
def test_only_the_players_own_part_waits(rules, dice, marked):
    table = zap(table_of(giving("Wet"), RESISTED, giving("Cold"), rules=rules), "cole", dice=FAILS)
    assert conditions(table, "cole") == ["Wet", "Marked", "Cold"]
    assert conditions(table, "ada") == ["Wet"]
    assert table.log(BOB)[-1] == "Ada must roll Strength to resist Zap"
    table.do("resist", "ada", dice=dice, by=ANN)
    assert conditions(table, "ada") == ["Wet", *marked, "Cold"]


@BOTH
def test_the_power_is_one_undo_with_its_wait_and_the_roll_is_another(rules):
    table = table_of(giving("Wet"), RESISTED, rules=rules, uses=1)
    before = table.state
    waiting = zap(table, "cole", dice=FAILS).state
    table.do("resist", "ada", dice=FAILS, by=ANN)
    for state in (waiting, before):
        table.do("undo")
        assert table.state == state


@BOTH
def test_it_takes_real_dice_and_two_taps_roll_once(rules):
    table = zap(table_of(RESISTED, giving("Cold") | {"resist": STRONG}, rules=rules))
    assert table.refuses("resist", "ada", typed="1 1", by=ANN).field == "typed"
    table.do("resist", "ada", typed="+1", number=1, by=ANN)
    assert (table.rolls[0].typed, table.rolls[0].result) == (True, 1)
    assert "no longer waits" in table.refuses("resist", "ada", number=1, by=ANN).reason
    table.do("resist", "ada", typed="-000", number=2, by=ANN)
    assert conditions(table, "ada") == ["Cold"]
    assert "no longer waits" in table.refuses("resist", "ada", by=ANN).reason


def test_a_chip_is_in_the_odds_and_the_roll_and_is_spent():
    table = table_of(RESISTED)
    table.do("give_chip", "ada", chip="blue")
    zap(table)
    chances = [
        table.preview("resist", "ada", chips=c, by=ANN).odds[0].chance for c in ([], ["blue"])
    ]
    assert chances == [Fraction(31, 81), Fraction(66, 81)]
    assert "no red chip" in table.refuses("resist", "ada", chips=["blue", "red"], by=ANN).reason
    table.do("resist", "ada", chips=["blue"], dice="-000", by=ANN)
    ada = table.state.combatants["ada"]
    assert (table.rolls[0].result, ada.chips, ada.staked, ada.conditions) == (1, (), (), ())
    toys = zap(table_of(RESISTED, rules="toys"))
    assert toys.refuses("resist", "ada", chips=["blue"], by=ANN).reason == "This game has no chips."


def test_two_white_chips_roll_it_again_and_a_chip_softens_the_wound_that_follows():
    table = table_of({"damage": "Good", "resist": STRONG})
    for chip in ("white", "white", "white"):
        table.do("give_chip", "ada", chip=chip)
    zap(table).do("resist", "ada", dice=PASSES, by=ANN)
    table.do("reroll", "ada", dice=FAILS, by=ANN)
    assert table.wounds("ada") == {"very_hurt": 1}
    table.do("spend_chip", "ada", chip="white", on="wound", by=ANN)
    assert table.wounds("ada") == {"hurt": 1}


@BOTH
@pytest.mark.parametrize(("dice", "marked"), [(FAILS, ["Marked"]), (PASSES, [])])
def test_an_opposed_roll_waits_too_and_a_tie_withstands(rules, dice, marked):
    table = table_of(MARK, rules=rules, roll={"trait": "Strength", "against": "Strength"})
    zap(table, dice="+000")
    assert table.preview("resist", "ada", by=ANN).odds[0].chance == Fraction(31, 81)
    table.do("resist", "ada", dice=dice, by=ANN)
    assert conditions(table, "ada") == marked


@BOTH
@pytest.mark.parametrize(("dice", "current"), [(FAILS, "bart"), (PASSES, "ada")])
def test_the_others_play_on_and_the_gm_rolls_for_an_absent_player(rules, dice, current):
    table = fighting(table_of(giving("Dazed", stunned=True) | {"resist": STRONG}, rules=rules))
    table.end_turns("ada")
    zap(table).end_turns("bart", "cole")
    assert table.refuses("end_turn", "ada", by=ANN).reason == "Ada has a roll to make first."
    for viewer, has_turn_panel in ((GM, False), (ANN, False), (BOB, True)):
        now = repr(screen(table.game, table.state, viewer)["now"])
        assert ("Prompt(" in now) == has_turn_panel
    table.do("resist", "ada", dice=dice)
    assert table.current == current


@BOTH
@pytest.mark.parametrize(("dice", "left"), [(FAILS, ["Burning", "Marked"]), (PASSES, [])])
def test_shaking_off_waits_and_still_comes_before_what_it_does_each_turn(rules, dice, left):
    table = table_of(rules=rules)
    table.do("add_condition", "ada", name="Burning", shake_off=STRONG, each_turn=[MARK])
    assert fighting(table).log()[-1] == "Ada must roll Strength to shake off Burning"
    table.do("resist", "ada", dice=dice, by=ANN)
    assert (conditions(table, "ada"), table.current) == (left, "ada")


@BOTH
@pytest.mark.parametrize(("rounds", "left"), [(1, []), (2, [1])])
def test_rolling_late_does_not_make_a_condition_last_longer(rules, rounds, left):
    table = fighting(table_of(giving("Wet", rounds=rounds) | {"resist": STRONG}, rules=rules))
    table.end_turns("ada")
    zap(table).end_turns("bart", "cole")
    table.do("resist", "ada", dice=FAILS, by=ANN)
    assert [condition["rounds"] for condition in table["ada"]["conditions"]] == left


@BOTH
@pytest.mark.parametrize(
    "command",
    [
        {"do": "pass_time", "seconds": 60},
        {"do": "set_options", "options": {"own_resistance": False}},
        {"do": "assign", "who": "ada", "seat": None},
    ],
)
def test_the_table_rolls_what_can_be_waited_for_no_longer(rules, command):
    table = zap(table_of(RESISTED, rules=rules))
    arguments = dict(command)
    table.do(arguments.pop("do"), dice=FAILS, **arguments)
    assert (conditions(table, "ada"), table.state.combatants["ada"].put_off) == (["Marked"], ())


@BOTH
def test_it_outlasts_its_user_but_not_its_sufferer_and_waits_do_not_pile_up(rules):
    table = table_of({"damage": "Great", "resist": STRONG}, rules=rules)
    for _ in range(MOST_PUT_OFF):
        zap(table)
    zap(table, dice=PASSES).do("remove", "bart")
    table.do("resist", "ada", typed="-1", luck=1, by=ANN)
    assert len(table.state.combatants["ada"].put_off) == MOST_PUT_OFF - 1
    table.do("wound", "ada", level="dead")
    assert table.state.combatants["ada"].put_off == ()


@BOTH
def test_what_a_foes_power_would_do_is_not_shown_before_it_lands(rules):
    table = table_of(giving("Petrified") | {"resist": STRONG}, rules=rules)
    table.do("add", **hero("Doc", seat="bob"))
    zap(table)
    assert table.view(ANN)["combatants"]["ada"]["resisting"] == STRONG
    assert "resisting" not in table.view(BOB)["combatants"]["ada"]
    assert not any("Petrified" in table.shown_to(viewer) for viewer in (ANN, BOB))


@pytest.mark.parametrize(
    ("effect", "for_ann", "for_gm"),
    [
        (giving("Petrified"), "a condition", "Petrified"),
        ({"damage": "Great"}, "damage", "Great damage"),
        ({"push": 2}, "a push", "a push"),
    ],
)
def test_the_prompt_names_the_kind_of_harm_that_a_failure_brings(effect, for_ann, for_gm):
    table = zap(table_of(effect | {"resist": STRONG}))
    ann, gm = (screen(table.game, table.state, viewer)["asks"].__html__() for viewer in (ANN, GM))
    assert f"If you fail: {for_ann}." in ann
    assert f", or {for_gm}<" in gm
