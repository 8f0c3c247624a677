import pytest

from combat.rules.refusal import Forbidden, Refusal
from tests.rules.toys.playroom import TOYS, Playroom, fight, foe, toy
from tests.support.rehearsal import ANN, BOB


@pytest.fixture
def table():
    return fight(toy("A", seat="ann"), toy("B", seat="bob"), foe("C"))


def test_order_goes_by_mobility_then_dexterity_then_joining():
    table = fight(
        toy("Slow", Mobility="Poor", Dexterity="Superb"),
        toy("Zed"),
        toy("Abe"),
        toy("Deft", Dexterity="Good"),
        toy("Fast", Mobility="Good", Dexterity="Terrible"),
    )
    assert table.view()["order"] == ["fast", "deft", "zed", "abe", "slow"]
    assert table.skip(5) == ["fast", "deft", "zed", "abe", "slow"]


def test_a_move_and_a_check_are_an_action_each_and_the_second_ends_the_turn(table):
    table.do("move", "a", inches=1)
    assert (table.current, table.seen("a")["actions_left"]) == ("a", 1)
    table.do("check", "a", trait="Climb", difficulty="Fair", dice="0000")
    assert (table.current, table.seen("a")["actions_left"]) == ("b", 0)


def test_unused_actions_are_lost_and_a_round_is_six_seconds(table):
    table.skip()
    assert table.seen("a")["actions_left"] == 0
    table.skip(2)
    assert (table.view()["round"], table.view()["clock"]) == (2, 6)
    assert table.seen("a")["actions_left"] == 2


@pytest.mark.parametrize(
    ("mobility", "inches"),
    [
        *[("Terrible", 3), ("Poor", 6), ("Mediocre", 9), ("Fair", 12)],
        *[("Good", 15), ("Great", 18), ("Superb", 24)],
    ],
)
def test_mobility_sets_the_inches_of_a_move(mobility, inches):
    table = fight(toy("Car", Mobility=mobility))
    assert TOYS.turns.reach(table.state, "car") == inches
    with pytest.raises(Refusal, match=f"Car can move {inches}"):
        table.do("move", "car", inches=inches + 0.01)
    assert table.do("move", "car", inches=inches).log() == [f"Car moves {inches} inches"]


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        ("move", {"inches": 1}),
        ("check", {"trait": "Climb", "difficulty": "Fair"}),
        ("attack", {"target": "c", "attack": "Claw"}),
        ("repair", {"target": "a", "level": "scratch", "materials": True}),
        ("end_turn", {}),
    ],
)
def test_nothing_is_done_out_of_turn_or_for_another_players_toy(table, command, arguments):
    table.wound("a", "scratch")
    with pytest.raises(Refusal, match="It is not B's turn"):
        table.do(command, "b", **arguments)
    with pytest.raises(Forbidden, match="not your character"):
        table.do(command, "b", by=ANN, **arguments)
    assert TOYS.turns.reach(table.state, "b") is None


def test_a_check_is_free_outside_a_fight_or_when_the_gm_asks_or_rolls_in_secret(table):
    notice = {"trait": "Notice", "difficulty": "Poor", "dice": "0000"}
    table.do("ask_roll", combatants=["b"], trait="Notice", difficulty="Poor")
    assert table.do("check", "b", by=BOB, **notice).log() == ["B rolls Notice: Poor, success"]
    table.do("check", "a", secret=True, **notice)
    assert [table.seen(who)["actions_left"] for who in "ab"] == [2, 2]
    with pytest.raises(Refusal, match="no longer asked"):
        table.do("check", "b", by=BOB, asked=True, **notice)
    assert table.do("end_fight").do("check", "b", by=BOB, **notice).results == [-2]


def test_a_check_has_no_advantages(table):
    with pytest.raises(Refusal, match="Advantage: this game has none"):
        table.do("check", "a", trait="Climb", difficulty="Fair", advantage=1)


@pytest.mark.parametrize("fate", ["remove", "sit_out", "incapacitating", "dead"])
@pytest.mark.parametrize(("who", "turns"), [("a", "bcbc"), ("b", "caca"), ("c", "baba")])
def test_losing_a_toy_after_during_or_before_its_turn_skips_and_repeats_nobody(
    table, fate, who, turns
):
    table.skip()
    table.do(fate, who) if fate in {"remove", "sit_out"} else table.wound(who, fate)
    assert table.skip(4) == list(turns)


@pytest.mark.parametrize(("who", "turns"), [("a", "bcab"), ("b", "cabc"), ("c", "bcab")])
def test_a_toy_revived_acts_this_round_only_if_its_place_is_still_to_come(table, who, turns):
    table.skip()
    table.wound(who, "incapacitating").do("heal", who, level="incapacitating")
    assert table.skip(4) == list(turns)


def test_a_toy_that_was_down_as_the_round_opened_starts_next_round():
    table = Playroom(toy("A"), toy("B")).wound("b", "incapacitating").do("start")
    assert table.do("heal", "b", level="incapacitating").view()["order"] == ["a"]
    assert table.skip(3) == ["a", "a", "b"]


def test_reinforcements_start_next_round(table):
    table.add(foe("D", Mobility="Superb"))
    assert table.skip(5) == list("abcda")


def test_an_edit_to_mobility_changes_the_order_only_from_the_next_round(table):
    table.do("edit", "c", sheet={"attributes": {"Mobility": "Superb"}})
    assert table.skip(5) == list("abcca")


def test_the_surprised_miss_the_first_round_even_if_marked_on_their_turn():
    table = Playroom(toy("A"), toy("B"), toy("C")).do("start", surprised=["b"])
    assert table.do("surprise", "a").skip(4) == list("cabc")


def test_with_nobody_up_the_round_stands_still(table):
    for who in "cba":
        table.wound(who, "incapacitating")
    assert (table.current, table.view()["round"], table.view()["clock"]) == (None, 1, 0)
    table.do("heal", "c", level="incapacitating")
    assert (table.current, table.view()["round"]) == ("c", 1)


def test_a_second_tap_on_end_turn_is_stale_even_for_a_toy_alone():
    table = fight(toy("A"))
    seen = TOYS.turns.moment(table.state)
    assert TOYS.turns.moment(table.do("move", "a", inches=1).state) == seen
    assert TOYS.turns.moment(table.do("end_turn", "a").state) != seen


def test_players_take_their_turns_without_the_gm():
    table = fight(toy("A", seat="ann"), toy("B", seat="bob"))
    table.do("end_turn", "a", by=ANN).do("end_turn", "b", by=BOB)
    assert (table.current, table.view()["round"]) == ("a", 2)


def test_a_given_turn_cuts_in_and_the_interrupted_one_goes_on(table):
    table.do("move", "a", inches=1).do("give_turn", "c")
    assert table.skip() == ["c"]
    assert table.seen("a")["actions_left"] == 1
    assert table.skip(3) == list("aba")


def test_a_given_turn_brings_back_unused_actions_or_else_two_more(table):
    table.do("move", "a", inches=1, end_turn=True).do("give_turn", "a")
    assert table.do("move", "a", inches=1).current == "b"
    assert table.do("give_turn", "a").do("move", "a", inches=1).current == "a"
    assert table.do("move", "a", inches=1).current == "b"


def test_undo_brings_back_a_fight_that_a_stray_click_ended(table):
    table.wound("b", "light").skip(3)
    before = table.repair("a", "b", "light").state
    table.do("end_fight").do("pass_time", seconds=604_800)
    assert table.do("undo").do("undo").state == before


def test_preparing_the_next_fight_leaves_this_one_as_it_was(table):
    before = table.do("move", "a", inches=1).state.fight
    table.add(foe("D", hidden=True))
    assert table.do("sit_out", "d").state.fight == before
