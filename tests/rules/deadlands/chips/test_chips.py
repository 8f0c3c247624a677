import pytest

from tests.support.rehearsal import Table, foe, hero


def holding(*chips, **sheet):
    bart = foe(
        "Bart", skills={"Shootin'": "Good"}, weapons=[{"name": "Revolver", "state": "drawn"}]
    )
    table = Table(hero("Ada", seat="ann", **sheet), bart)
    for chip in chips:
        table.do("give_chip", "ada", chip=chip)
    return table


def roll(table, who="ada", dice="--00"):
    table.do("check", who, trait="Agility", difficulty="Fair", dice=dice)
    return table.rolls[0].result


@pytest.mark.parametrize(
    ("chips", "result", "marshal_draws"),
    [
        (["white"], -1, 0),
        (["white", "white"], -1, 0),
        (["white", "white", "white"], 0, 0),
        (["red"], 0, 1),
        (["blue"], 0, 0),
        (["legend"], 1, 0),
    ],
)
def test_chips_raise_the_next_roll_only(chips, result, marshal_draws):
    table = holding(*chips)
    for chip in chips:
        table.do("spend_chip", "ada", chip=chip, on="roll")
    assert (roll(table), roll(table), table["ada"]["chips"]) == (result, -2, [])
    assert len(table.view()["marshal_chips"]) == marshal_draws


def test_one_white_chip_needs_a_minus_but_two_do_not():
    table = holding("white", "white", "white")
    table.do("spend_chip", "ada", chip="white", on="roll")
    assert roll(table, dice="0000") == 0
    table.do("spend_chip", "ada", chip="white", on="roll")
    table.do("spend_chip", "ada", chip="white", on="roll")
    assert roll(table, dice="0000") == 1


def test_a_foes_red_chip_earns_the_marshal_nothing():
    table = holding()
    table.do("give_chip", "bart", chip="red")
    table.do("spend_chip", "bart", chip="red", on="roll")
    assert (roll(table, "bart"), table.view()["marshal_chips"]) == (0, [])


def test_the_marshals_chips_serve_any_foe():
    table = holding("red")
    table.do("spend_chip", "ada", chip="red", on="roll")
    roll(table)
    assert "has no white chip" in table.refuses("spend_chip", "ada", chip="white", on="roll").reason
    table.do("spend_chip", "bart", chip="white", on="roll")
    assert (roll(table, "bart"), table.view()["marshal_chips"]) == (-1, [])


def test_a_chip_can_be_taken_back_before_the_roll():
    table = holding("blue")
    table.do("spend_chip", "ada", chip="blue", on="roll")
    table.do("take_back_chips", "ada")
    assert (roll(table), table["ada"]["chips"]) == (-2, ["blue"])


@pytest.mark.parametrize(
    ("chip", "left"),
    [
        ("white", {"incapacitated": 1}),
        ("red", {"very_hurt": 1}),
        ("blue", {"hurt": 1}),
        ("legend", {}),
    ],
)
def test_a_chip_takes_levels_off_a_fresh_wound(chip, left):
    table = holding(chip)
    table.do("wound", "ada", level="near_death")
    table.do("spend_chip", "ada", chip=chip, on="wound")
    assert (table.wounds("ada"), table.view()["marshal_chips"]) == (left, [])


@pytest.mark.parametrize(("chip", "left"), [("white", 3), ("red", 1), ("blue", 0), ("legend", 0)])
def test_a_chip_recovers_scratches(chip, left):
    table = holding(chip, boxes={"scratch": 5})
    table.do("wind", "ada", amount="5d6")
    table.do("spend_chip", "ada", chip=chip, on="scratches")
    assert table["ada"]["wounds"]["scratch"] == left


def test_a_wound_is_fresh_until_the_next_round_ends():
    table = holding("white", "white").deal("AS KS")
    table.do("wound", "ada", level="very_hurt")
    table.end_turns("ada", "bart", "ada")
    table.do("spend_chip", "ada", chip="white", on="wound")
    table.end_turns("bart")
    assert "no fresh wound" in table.refuses("spend_chip", "ada", chip="white", on="wound").reason
    assert (table.wounds("ada"), table["ada"]["chips"]) == ({"hurt": 1}, ["white"])


def test_a_chip_can_go_on_any_wound_of_a_flurry():
    table = holding("white").deal("KS AS")
    flurry = {"weapon": "Revolver", "mode": "snap", "targets": ["ada", "ada"]}
    table.do("shoot", "bart", **flurry, dice="0000 ++00")
    table.do("spend_chip", "ada", chip="white", on="wound", blow=0)
    assert table.wounds("ada") == {"scratch": 1, "very_hurt": 1}


def test_undoing_a_killing_shot_does_not_undo_the_rest_of_the_flurry():
    table = holding("legend", boxes={"near_death": 0}).deal("KS AS")
    flurry = {"weapon": "Revolver", "mode": "snap", "targets": ["ada", "ada"]}
    table.do("shoot", "bart", **flurry, dice="++++ 0000")
    assert (table["ada"]["status"], table.wounds("ada")) == ("dead", {})
    table.do("spend_chip", "ada", chip="legend", on="wound")
    assert (table["ada"]["status"], table.wounds("ada")) == ("up", {"hurt": 1})


def test_three_are_drawn_as_a_session_opens_and_four_kept_as_it_closes():
    table = holding("red", "blue")
    table.do("open_session")
    assert (len(table["ada"]["chips"]), table["bart"]["chips"]) == (5, [])
    assert table.view()["pot"] == {"white": 47, "red": 24, "blue": 9}
    table.do("close_session")
    assert table["ada"]["chips"] == ["white", "white", "red", "blue"]
    assert table.view()["pot"] == {"white": 48, "red": 24, "blue": 9}


def test_a_wound_stands_once_the_session_has_closed():
    table = holding("red")
    table.do("open_session")
    table.do("wound", "ada", level="hurt")
    table.do("close_session")
    assert table.refuses("spend_chip", "ada", chip="red", on="wound").field == "on"
    table.do("undo")
    table.do("spend_chip", "ada", chip="red", on="wound")
    assert table.wounds("ada") == {}


def test_the_pot_can_run_out_of_a_colour():
    assert holding(*["blue"] * 10).refuses("give_chip", "ada", chip="blue").field == "chip"
