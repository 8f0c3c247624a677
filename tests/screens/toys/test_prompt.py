import json

import pytest

from combat.rules.engine.viewer import GM, PUBLIC
from combat.screens.dialog import OnDemand
from combat.screens.diff import changed
from combat.screens.shared.prompt import FightDecided
from combat.screens.shared.ranked_turns.prompt import announcement
from combat.screens.toys.turn import PARTS
from tests.rules.toys.playroom import HIT, fight, foe, toy
from tests.support.rehearsal import ANN, BOB, WATCHER
from tests.support.screens import ask_for, screen


@pytest.fixture
def table():
    bear = toy("Bear", seat="ann", attacks=[{"name": "Hug"}, {"name": "Claw"}])
    return fight(bear, toy("Doll", seat="bob"), foe("Robot"), foe("Moth"))


def now(table, viewer=GM):
    return screen(table.game, table.state, viewer)["now"].parts[-1]


def part(table, viewer, name, who="bear"):
    return ask_for(table.game, table.state, viewer, name, who=who)


def open_form(table, viewer):
    shown = now(table, viewer).turn.tabs
    (form,) = (tab.fields.part for tab in shown.tabs if tab.key == shown.opened)
    return form


def test_the_felt_shows_the_order_with_the_actions_left(table):
    table.do("end_turn", "bear").do("move", "doll", inches=1).wound("robot", "incapacitating")
    table.add(foe("Cat"))
    places = screen(table.game, table.state, ANN)["felt"].parts[-1].blocks
    assert [(place.who, place.actions.left, place.word.status) for place in places] == [
        ("bear", None, "acted"),
        ("doll", 1, "acting"),
        ("robot", None, "down"),
        ("moth", None, "next"),
        ("cat", None, "next round"),
    ]
    assert [table.seen(place.who)["actions_left"] for place in places] == [0, 1, 0, 2, 0]
    assert screen(table.game, table.state, ANN)["marks"].yours == ("bear",)


def test_a_new_round_does_not_send_every_toys_studs_again(table):
    table.skip(3)
    before = screen(table.game, table.state, WATCHER)
    table.skip()
    sent = [part.id for part in changed(before, screen(table.game, table.state, WATCHER))]
    assert "word-doll" in sent
    assert not [name for name in sent if name.startswith(("studs", "place"))]


def test_only_the_seat_that_plays_the_toy_is_called(table):
    called = [now(table, viewer).headline.is_call for viewer in (ANN, BOB, GM)]
    assert called == [True, False, False]
    assert now(table, ANN).headline.words == "Your turn, Bear"
    assert now(table).headline.words == announcement(table.perception(PUBLIC)) == "Bear's turn"
    assert (now(table).act_for.who, now(table).turn) == ("bear", None)
    assert part(table, GM, "turn").end == now(table, ANN).turn.end
    table.skip(2)
    assert [bool(now(table, viewer).turn) for viewer in (ANN, BOB, GM)] == [False, False, True]


def test_seats_that_are_only_waiting_share_one_headline(table):
    assert now(table, BOB) == now(table, WATCHER)
    assert "data-command" not in now(table, BOB).__html__()


def test_a_hidden_foes_turn_is_announced_as_the_gms(table):
    table.do("mark", "robot", hidden=True).skip(2)
    assert announcement(table.perception(PUBLIC)) == "The GM is acting"
    assert now(table, ANN).headline.words == "The GM is acting"


def test_only_the_open_form_is_drawn_and_the_others_can_be_asked_for(table):
    attack, *others = now(table, ANN).turn.tabs.tabs
    assert attack.fields.part == part(table, ANN, "attack-form")
    assert [(tab.key, type(tab.fields)) for tab in others] == [
        ("attack-Claw", OnDemand),
        ("move", OnDemand),
        ("repair", OnDemand),
        ("check", OnDemand),
    ]
    claw, move, repair, check = (
        ask_for(table.game, table.state, ANN, tab.fields.part, **dict(tab.fields.query)).__html__()
        for tab in others
    )
    assert "Claw: Fair" in claw
    assert "Inches, up to" in move
    assert "Nobody on this side has a wound that Bear can mend" in repair
    assert "Brawl, Fair" in check


@pytest.mark.parametrize("name", PARTS)
def test_a_part_is_only_for_those_who_control_the_toy_while_its_turn_lasts(table, name):
    drawn = [bool(part(table, viewer, name)) for viewer in (ANN, GM, BOB, WATCHER)]
    assert drawn == [True, True, False, False]
    table.skip()
    assert part(table, ANN, name) is part(table, GM, name) is None
    table.do("remove", "bear")
    assert part(table, ANN, name) is None
    assert part(table.do("end_fight"), BOB, name, "doll") is None


def test_the_last_attack_and_target_are_offered_again_while_the_target_stands(table):
    def offered():
        return open_form(table, ANN).attack.name, open_form(table, ANN).targets.chosen

    assert offered() == ("Hug", "robot")
    table.claw("bear", "moth", "0000 0000").skip(4)
    assert offered() == ("Claw", "moth")
    table.wound("moth", "incapacitating")
    assert offered() == ("Claw", "robot")


def test_the_last_target_is_kept_though_another_is_easier_to_harm():
    table = fight(
        toy("Bear", seat="ann"), foe("Moth"), foe("Rock", reactions={"Ripping": "immune"})
    )
    table.claw("bear", "rock", HIT)
    assert open_form(table, ANN).targets.chosen == "rock"
    table.do("lay_mat")
    for who, across in (("bear", 10), ("moth", 14), ("rock", 80)):
        table.do("place", who, to=[across, 10])
    assert open_form(table, ANN).targets.chosen == "moth"


def test_a_repair_that_is_offered_can_be_sent_as_it_stands_and_is_then_in_hand(table):
    table.wound("doll", "deep", part="legs", type="Fire").wound("bear", "scratch")
    (choice,) = part(table, ANN, "repair-form").choices
    table.do("repair", "bear", by=ANN, materials=True, **json.loads(choice.value.json))
    mending, form = now(table, ANN).turn.under_way, open_form(table, ANN)
    assert (mending.wound, mending.progress.done) == ("Deep wound (legs)", 1)
    assert [choice.repair.takes for choice in form.choices] == ["19 more actions"]
    assert form.materials.is_ticked


def test_the_gm_is_told_when_one_side_has_fallen(table):
    def is_told():
        return FightDecided(False) in screen(table.game, table.state, GM)["now"].parts

    table.wound("robot", "dead")
    assert not is_told()
    table.wound("moth", "incapacitating")
    assert is_told()


def test_between_fights_the_panel_lists_the_toys_that_need_repair(table):
    table.wound("doll", "light").wound("robot", "light").do("end_fight")
    assert now(table, ANN).toys == (("doll", "Doll"),)
