import pytest

from tests.support.rehearsal import ANN, Table, foe, hero

FATES = {"remove": {}, "sit_out": {}, "wound": {"level": "incapacitated"}}


@pytest.fixture
def table():
    return Table(hero("Ada", seat="ann"), hero("Doc"), foe("Bart")).deal("AS KS QS")


def test_a_turn_has_one_complex_action_one_move_and_simple_actions(table):
    table.do("act", "ada", text="Kicks the door")
    table.do("move", "ada", yards=8)
    table.do("simple_action", "ada", text="Swears")
    table.do("simple_action", "ada", text="Spits")
    table.do("check", "ada", trait="Perception", difficulty="Fair", dice="0000")
    assert "spent" in table.refuses("act", "ada", text="Kicks again").reason
    assert "move is made" in table.refuses("move", "ada", yards=1).reason
    assert table.current == "ada"


@pytest.mark.parametrize("do", ["act", "simple_action"])
def test_nothing_is_done_out_of_turn(table, do):
    assert table.refuses(do, "doc", text="Waves").reason == "It is not Doc's turn."


def test_an_action_can_end_the_turn_in_the_same_press(table):
    table.do("act", "ada", text="Kicks the door", end_turn=True)
    assert table.current == "doc"


def test_each_finished_round_is_five_seconds_and_no_other_time_passes(table):
    table.end_turns("ada", "doc")
    assert table.view()["clock"] == 0
    table.end_turns("bart")
    assert table.view()["clock"] == 5
    assert "End the fight" in table.refuses("pass_time", seconds=60).reason


@pytest.mark.parametrize("fate", FATES)
@pytest.mark.parametrize(
    ("who", "turns"),
    [("ada", "doc bart doc bart"), ("doc", "bart ada bart"), ("bart", "doc ada doc")],
    ids=["after their turn", "during it", "before it"],
)
def test_no_turn_is_skipped_or_repeated_when_someone_leaves_or_falls(table, fate, who, turns):
    table.end_turns("ada")
    table.do(fate, who, **FATES[fate])
    table.end_turns(*turns.split())
    assert table.round == 3


@pytest.mark.parametrize(
    ("who", "turns"),
    [("ada", "doc bart"), ("doc", "bart"), ("bart", "doc bart")],
    ids=["after their turn", "during it", "before it"],
)
def test_the_revived_keep_their_card_and_act_only_if_it_is_still_to_come(table, who, turns):
    table.end_turns("ada")
    table.do("wound", who, level="incapacitated")
    table.do("heal", who, level="incapacitated")
    table.end_turns(*turns.split(), "ada", "doc", "bart")
    assert table.round == 3


def test_sitting_out_and_rejoining_gives_no_second_turn(table):
    table.end_turns("ada")
    table.do("sit_out", "ada")
    table.do("join_fight", "ada", dice="-000", cards="2S")
    table.end_turns("doc", "bart", "doc", "bart", "ada")


def test_with_nobody_up_the_round_and_the_clock_stand_still(table):
    table.do("damage", targets=["ada", "doc", "bart"], level="Great")
    assert (table.current, table.round, table.view()["clock"]) == (None, 1, 0)
    table.do("fight_on", "doc")
    assert (table.current, table.round) == ("doc", 1)


def test_with_nobody_up_a_deal_is_refused():
    table = Table(hero("Ada"))
    table.do("wound", "ada", level="near_death")
    table.do("start")
    assert table.refuses("deal").reason == "Nobody is up to be dealt in."


def test_editing_agility_in_mid_round_changes_nothing_until_the_next_deal():
    table = Table(hero("Ada"), hero("Doc"), deal_every=2)
    table.do("start", deal=True, dice="---- ----")
    table.do("edit", "doc", sheet={"attributes": {"Agility": "Superb"}})
    table.end_turns("ada", "doc", "ada", "doc")
    table.do("deal", dice="---- ----")
    table.end_turns("doc", "ada")


def test_a_second_tap_on_end_turn_is_refused(table):
    table.do("end_turn", "ada", by=ANN)
    assert table.refuses("end_turn", "ada").reason == "It is not Ada's turn."


def test_the_moment_tells_two_turns_of_one_combatant_apart_but_not_a_turn_from_itself():
    table = Table(hero("Ada")).deal("AS")
    moment = table.game.turns.moment(table.state)
    table.do("act", "ada", text="Waits")
    assert table.game.turns.moment(table.state) == moment
    table.end_turns("ada")
    assert table.game.turns.moment(table.state) != moment


def test_the_surprised_miss_the_first_round_only():
    table = Table(hero("Ada"), foe("Bart")).deal("KS AS", surprised=["bart"])
    table.end_turns("ada", "bart", "ada")
    assert "first round" in table.refuses("surprise", "ada").reason


def test_surprise_after_the_deal_takes_away_a_turn_or_a_hold(table):
    table.do("hold", "ada")
    table.do("surprise", "ada")
    table.do("surprise", "doc")
    assert (table.current, table["ada"]["holding"]) == ("bart", False)


def test_the_marshal_can_give_anyone_a_turn_and_the_one_being_played_resumes(table):
    table.do("surprise", "bart")
    table.do("give_turn", "bart")
    table.end_turns("bart", "ada", "doc", "ada")


def test_only_the_marshal_ends_a_fight_however_it_has_gone(table):
    table.do("remove", "bart")
    assert table.view()["phase"] == "turns"
    table.do("end_fight")
    assert (table.view()["phase"], table.view()["order"], table.current) == ("idle", [], None)
