import pytest

from combat.rules.deadlands.ruleset import LADDER
from combat.rules.engine.viewer import GM
from tests.support.rehearsal import ANN, BOB, WATCHER, Table, foe, hero


@pytest.fixture
def table():
    bart = foe("Bart", skills={"Search": "Superb"})
    return Table(hero("Ada", seat="ann"), hero("Doc", seat="bob"), bart)


def contest(table, target, by):
    terms = {"trait": "Sneak", "target": target, "against": "Search"}
    table.do("contest", "ada", **terms, dice="+000 --00", by=by)


def working(table, viewer):
    return [roll.working(LADDER) for roll in table.events(viewer)[-1].rolls]


def test_players_see_only_the_result_of_a_foes_side_of_a_contest(table):
    contest(table, "bart", ANN)
    assert working(table, GM)[1] == "Search Superb, dice −2 = Good"
    for viewer in (ANN, WATCHER):
        assert working(table, viewer) == ["Sneak Poor, dice +1 = Mediocre", "dice unseen = Good"]
        assert table.events(viewer)[-1].rolls[1].dice == ()
        assert table.log(viewer)[-1] == table.log(GM)[-1]


def test_a_heros_side_is_open(table):
    contest(table, "doc", ANN)
    assert working(table, WATCHER)[1] == "Search Poor, dice −2 = Abysmal"


@pytest.mark.parametrize(("target", "owner"), [("doc", BOB), ("bart", GM)])
def test_a_contest_spends_the_targets_chips_only_if_the_sender_plays_it(table, target, owner):
    table.do("give_chip", target, chip="blue")
    table.do("spend_chip", target, chip="blue", on="roll", by=owner)
    contest(table, target, ANN)
    assert (table[target]["staked"], table.rolls[1].modifiers) == (["blue"], ())
    contest(table, target, GM)
    assert (table[target]["staked"], table.rolls[1].modifiers) == ([], (("blue chip", 2),))
