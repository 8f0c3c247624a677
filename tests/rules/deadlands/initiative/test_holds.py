import pytest

from tests.support.rehearsal import Table, foe, hero

WINS, TIES, LOSES = "+000 0000", "0000 0000", "0000 +000"
GUN = [{"name": "Revolver", "state": "drawn"}, "Derringer"]


def four(cards="AS KS QS JS", **options):
    return Table(hero("Ada"), hero("Doc"), foe("Bart", weapons=GUN), foe("Clem"), **options).deal(
        cards
    )


@pytest.fixture
def table():
    """Ada and Doc are holding, and it is Bart's turn."""
    table = four()
    table.do("hold", "ada")
    table.do("hold", "doc")
    return table


def aim(table, at="ada", **dice):
    table.do("shoot", "bart", weapon="Revolver", targets=[at], **dice)


def asked(table):
    return table.view().get("declaration", {}).get("waiting", [])


def shots_left(table):
    return table["bart"]["weapons"]["Revolver"]["loaded"]


def test_holding_is_done_on_ones_own_turn_before_the_complex_action():
    table = four()
    assert "not Doc's turn" in table.refuses("hold", "doc").reason
    table.do("act", "ada", text="Whistles")
    assert "already spent" in table.refuses("hold", "ada").reason


def test_the_winner_of_an_interrupt_acts_at_once_and_cannot_hold_again(table):
    table.do("interrupt", "ada", dice=WINS)
    assert not table["ada"]["holding"]
    assert "cannot be held again" in table.refuses("hold", "ada").reason
    table.end_turns("ada", "bart", "clem")


@pytest.mark.parametrize("dice", [TIES, LOSES])
def test_on_a_tie_or_a_loss_the_holder_acts_straight_after(table, dice):
    table.do("interrupt", "ada", dice=dice)
    assert "not holding" in table.refuses("interrupt", "ada").reason
    table.end_turns("bart", "ada", "clem")


def test_an_interrupter_can_be_interrupted(table):
    table.do("interrupt", "ada", dice=WINS)
    table.do("interrupt", "doc", dice=WINS)
    table.end_turns("doc", "ada", "bart", "clem")


def test_the_red_joker_interrupts_without_a_roll_but_rolls_when_interrupted():
    table = four("RJ KS QS JS")
    table.do("hold", "ada")
    table.do("hold", "doc")
    table.do("interrupt", "ada")
    table.do("interrupt", "doc", dice="+000 0000 +")
    table.end_turns("ada", "doc", "bart")


def test_it_is_too_late_to_interrupt_once_the_action_is_resolved(table):
    table.do("set_options", options={"declare_actions": False})
    table.do("act", "bart", text="Bars the door")
    assert "already acted" in table.refuses("interrupt", "ada").reason
    table.do("step_in", "ada")
    table.end_turns("bart", "ada")


@pytest.mark.parametrize(
    ("ending", "terms"),
    [("end_turn", {}), ("hold", {}), ("remove", {}), ("wound", {"level": "near_death"})],
)
def test_step_ins_and_lost_interrupts_are_played_in_order_however_the_turn_ends(
    table, ending, terms
):
    table.end_turns("bart")
    table.do("step_in", "doc")
    table.do("interrupt", "ada", dice=LOSES)
    table.do(ending, "clem", **terms)
    table.end_turns("doc")
    assert table.round == 1
    table.end_turns("ada")
    assert table.round == 2


def test_if_everyone_holds_the_round_ends_and_each_hold_lasts_until_its_card(table):
    table.do("hold", "bart")
    table.do("hold", "clem")
    assert (table.round, table.current) == (2, "ada")
    assert [table[who]["holding"] for who in ("ada", "doc", "clem")] == [False, True, True]


def test_going_down_loses_the_hold_for_good(table):
    table.do("wound", "ada", level="incapacitated")
    table.do("heal", "ada", level="incapacitated")
    assert not table["ada"]["holding"]


def test_an_action_is_declared_and_rolled_when_the_last_holder_passes(table):
    aim(table)
    assert (table.view()["declared"], asked(table), table.rolls) == ("bart", ["ada", "doc"], [])
    table.do("pass", "ada")
    assert "not being asked" in table.refuses("pass", "ada").reason
    table.do("pass", "doc", dice="+000")
    assert (table.view()["declared"], shots_left(table)) == (None, 5)
    assert (table.wounds("ada"), table["ada"]["holding"]) == ({"hurt": 1}, True)


def test_it_is_rolled_too_when_the_last_holder_loses_or_steps_in(table):
    aim(table)
    table.do("step_in", "doc")
    table.do("interrupt", "ada", dice=f"{LOSES} 0000")
    assert [roll.who for roll in table.rolls] == ["ada", "bart", "bart"]
    table.end_turns("bart", "doc", "ada")


def test_after_a_won_interrupt_the_owner_chooses_afresh(table):
    aim(table)
    table.do("interrupt", "ada", dice=WINS)
    table.end_turns("ada")
    assert (table.view()["declared"], shots_left(table)) == (None, 6)
    table.do("act", "bart", text="Runs")
    assert asked(table) == ["doc"]


def test_holders_on_the_same_side_are_not_asked():
    table = four()
    table.do("hold", "ada")
    table.do("act", "doc", text="Prays")
    assert table.log()[-1] == "Doc acts: Prays"


@pytest.mark.parametrize(
    ("do", "terms"),
    [
        ("end_turn", {}),
        ("hold", {}),
        ("move", {"yards": 1}),
        ("act", {"text": "Runs"}),
        ("simple_action", {"text": "Spits"}),
        ("put_away", {"weapon": "Revolver"}),
    ],
)
def test_while_an_action_is_declared_its_owner_can_do_nothing_else(table, do, terms):
    aim(table)
    assert "waiting for the holders" in table.refuses(do, "bart", **terms).reason


@pytest.mark.parametrize(
    ("do", "who", "terms"),
    [("withdraw", "bart", {}), ("remove", "ada", {}), ("wound", "ada", {"level": "dead"})],
)
def test_a_declared_action_is_dropped_unspent_if_withdrawn_or_its_target_is_gone(
    table, do, who, terms
):
    aim(table)
    table.do(do, who, **terms)
    assert (table.view()["declared"], shots_left(table)) == (None, 6)
    aim(table, "doc")
    assert table.view()["declared"] == "bart"


@pytest.mark.parametrize(("do", "terms"), [("remove", {}), ("wound", {"level": "near_death"})])
def test_a_declared_action_is_dropped_if_its_owner_falls_or_leaves(table, do, terms):
    aim(table)
    table.do(do, "bart", **terms)
    assert (table.view()["declared"], table.current, table.wounds("ada")) == (None, "clem", {})


def test_a_holder_who_falls_or_leaves_has_passed(table):
    aim(table)
    table.do("wound", "ada", level="incapacitated")
    table.do("remove", "doc", dice="--00")
    assert shots_left(table) == 5


def test_a_quick_draw_is_declared_and_nothing_comes_between_it_and_the_shot(table):
    table.do("quick_draw", "bart", weapon="Derringer")
    table.do("pass", "ada")
    table.do("pass", "doc", dice="+000")
    assert "already acted" in table.refuses("interrupt", "ada").reason
    table.do("shoot", "bart", weapon="Derringer", mode="snap", targets=["ada"], dice="++00")
    assert table.wounds("ada") == {"hurt": 1}


@pytest.mark.parametrize(
    ("answer", "at", "is_asked"),
    [
        ({"ask": "always"}, "doc", True),
        ({"ask": "about", "target": "bart"}, "doc", True),
        ({"ask": "about", "target": "clem"}, "ada", False),
        ({"ask": "targeted"}, "ada", True),
        ({"ask": "targeted"}, "doc", False),
        ({"ask": "not_this_round"}, "ada", False),
    ],
)
def test_a_standing_answer_says_when_to_ask(table, answer, at, is_asked):
    table.do("standing_answer", "ada", **answer)
    aim(table, at)
    assert ("ada" in asked(table)) == is_asked


def test_not_this_round_lapses_with_the_round():
    table = four("3S 2S AS KS")
    table.end_turns("bart", "clem")
    table.do("hold", "ada")
    table.do("standing_answer", "ada", ask="not_this_round")
    table.end_turns("doc")
    aim(table)
    assert asked(table) == ["ada"]


def test_a_hidden_holder_causes_no_declaration_and_is_revealed_by_interrupting():
    table = Table(foe("Lurker", hidden=True), hero("Ada"), hero("Doc")).deal("AS KS QS")
    table.do("hold", "lurker")
    table.do("act", "ada", text="Looks about", end_turn=True)
    assert table.current == "doc"
    table.do("interrupt", "lurker", dice=LOSES)
    assert not table["lurker"]["hidden"]
