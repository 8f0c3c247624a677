import pytest

from combat.rules.engine.viewer import GM
from tests.rules.toys.playroom import fight, foe, toy
from tests.support.rehearsal import ANN, BOB, WATCHER
from tests.support.screens import screen


@pytest.fixture
def table():
    bear = toy("Bear", seat="ann", attacks=[{"name": "Hug"}, {"name": "Claw"}])
    return fight(bear, toy("Doll", seat="bob"), foe("Robot"), foe("Moth"))


def now(table, viewer=GM):
    return table.panels(viewer)["now"]


def test_the_felt_shows_the_order_with_the_actions_left(table):
    table.do("end_turn", "bear").do("move", "doll", inches=1).wound("robot", "incapacitating")
    table.add(foe("Cat"))
    places = screen(table.game, table.state, ANN)["felt"].parts[0].blocks
    assert [(place.who, place.actions.left, place.word.status) for place in places] == [
        ("bear", 0, "acted"),
        ("doll", 1, "acting"),
        ("robot", 0, "down"),
        ("moth", 2, "next"),
        ("cat", 0, "next round"),
    ]
    assert screen(table.game, table.state, ANN)["marks"].yours == ("bear",)


def test_only_the_seat_that_plays_the_toy_is_called(table):
    assert [now(table, viewer)["call"] for viewer in (ANN, BOB, GM)] == [True, False, False]
    assert (now(table, ANN)["headline"], now(table)["headline"]) == (
        "Your turn, Bear",
        "Bear's turn",
    )
    assert now(table)["turn"]["who"] == "bear"
    table.skip(2)
    assert [now(table, viewer)["own"] for viewer in (ANN, BOB, GM)] == [False, False, True]


def test_seats_that_are_only_waiting_share_one_panel(table):
    assert now(table, BOB) == now(table, WATCHER)
    assert now(table, BOB)["turn"] is None


def test_the_last_attack_and_target_are_offered_again_while_the_target_stands(table):
    def offered():
        return now(table, ANN)["turn"]["attack"], now(table, ANN)["turn"]["target"]

    assert offered() == ("Hug", "robot")
    table.claw("bear", "moth", "0000 0000").skip(4)
    assert offered() == ("Claw", "moth")
    table.wound("moth", "incapacitating")
    assert offered() == ("Claw", "robot")


def test_a_repair_that_is_offered_can_be_sent_as_it_stands_and_is_then_in_hand(table):
    table.wound("doll", "deep", part="legs", type="Fire").wound("bear", "scratch")
    (job,) = now(table, ANN)["turn"]["patients"]
    arguments = {key: job[key] for key in ("target", "level", "part", "type")}
    table.do("repair", "bear", by=ANN, materials=True, **arguments)
    work = now(table, ANN)["turn"]["work"]
    assert (work["label"], work["done"], work["takes"]) == (
        "Deep wound (legs)",
        1,
        "19 more actions",
    )


def test_the_gm_is_told_when_one_side_has_fallen(table):
    assert not now(table.wound("robot", "dead"))["decided"]
    assert now(table.wound("moth", "incapacitating"))["decided"]


def test_between_fights_the_panel_lists_the_toys_that_need_repair(table):
    table.wound("doll", "light").wound("robot", "light").do("end_fight")
    hurt = [{"id": "doll", "name": "Doll", "seat": "bob"}]
    assert now(table, ANN) == {"phase": "idle", "gm": False, "hurt": hurt}
