import pytest

from tests.support.rehearsal import ANN, BOB, Table, foe, hero

ROLL = {"trait": "Perception", "difficulty": "Good"}


@pytest.fixture
def table():
    return Table(hero("Ada", seat="ann"), foe("Bart"), typed_dice=True)


def test_an_asked_roll_is_answered_once(table):
    table.do("ask_roll", combatants=["ada", "bart"], **ROLL)
    assert table.view(ANN)["asks"] == [{"who": "ada", **ROLL}]
    table.do("check", "ada", **ROLL, asked=True, by=ANN, dice="+000")
    assert "no longer asked" in table.refuses("check", "ada", **ROLL, asked=True, by=ANN).reason


@pytest.mark.parametrize("do", ["cancel_ask", "remove"])
def test_an_ask_goes_when_cancelled_or_with_its_combatant(table, do):
    table.do("ask_roll", combatants=["ada"], **ROLL)
    table.do(do, "ada")
    assert table.view()["asks"] == []


def test_a_secret_roll_is_kept_even_from_the_heros_player(table):
    (told,) = table.do("check", "ada", **ROLL, secret=True, dice="0000")
    assert (told.seen_by(ANN), told.seen_by(BOB)) == (None, None)


def test_a_condition_is_on_every_roll_until_its_rounds_are_over(table):
    table.deal("AS KS").do("add_condition", "ada", name="Dazed", modifier=-2, rounds=2)
    results = []
    for _ in range(3):
        table.do("check", "ada", **ROLL, dice="0000")
        results.append(table.rolls[0].result)
        table.end_turns("ada", "bart")
    assert results == [-2, -2, 0]


def test_a_condition_with_no_rounds_lasts_until_it_is_removed(table):
    table.do("add_condition", "ada", name="Cursed")
    table.do("pass_time", seconds=10**8)
    table.do("remove_condition", "ada", name="cursed")
    assert table.log()[-1] == "Ada is no longer cursed"


@pytest.mark.parametrize(
    ("typed", "result"), [(0, 0), ("0", 0), (-3, -3), ("−1", -1), ("+2", 2), ("+0--", -1)]
)
def test_real_dice_can_be_typed_and_the_log_says_so(table, typed, result):
    table.do("check", "ada", **ROLL, typed=typed, by=ANN)
    assert table.rolls[0].result == result
    assert "typed dice" in table.rolls[0].working(table.game.ruleset.ladder)


def test_typed_dice_need_the_option_and_a_possible_roll(table):
    assert "not a roll" in table.refuses("check", "ada", **ROLL, typed="5").reason
    table.do("set_options", options={"typed_dice": False})
    assert "does not take typed" in table.refuses("check", "ada", **ROLL, typed="1").reason


def test_typed_dice_wait_with_a_declared_action(table):
    table.deal("KS AS").do("hold", "bart")
    table.do("strike", "ada", target="bart", typed="++00", by=ANN)
    table.do("pass", "bart")
    assert (table.rolls[0].result, table.rolls[0].typed) == (0, True)


def party():
    table = Table(hero("Ada", seat="ann"), hero("Doc", seat="bob"), hero("Eve"))
    table.do("add", **foe("Lurker", hidden=True))
    table.do("ask_roll", combatants=["ada", "doc", "eve", "lurker"], **ROLL)
    return table


def test_the_last_answer_says_who_passed_without_waiting_for_a_hidden_foe():
    table = party()
    table.do("check", "lurker", **ROLL, dice="++00")
    for who, dice in (("ada", "+000"), ("doc", "0000"), ("eve", "++00")):
        assert "passed" not in "".join(table.log())
        table.do("check", who, **ROLL, dice=dice)
    assert table.log(BOB)[-1] == "Perception against Good: Ada and Eve passed; Doc failed"


def test_a_second_try_replaces_the_first_and_the_excused_are_left_out():
    table = party()
    table.do("check", "ada", **ROLL, dice="0000")
    table.do("check", "doc", **ROLL, dice="0000")
    table.do("ask_roll", combatants=["ada"], **ROLL)
    table.do("check", "ada", **ROLL, dice="+000")
    table.do("cancel_ask", "eve")
    assert table.log(BOB)[-1] == "Perception against Good: Ada passed; Doc failed"
