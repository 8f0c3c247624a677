"""The autopilot at a saved table, one step at a time."""

import pytest
from django.test import Client

from combat.autopilot import playing, sending
from combat.autopilot.orders import orders_at, with_orders
from combat.autopilot.strategies.games import STRATEGIES
from combat.live import frames
from combat.rules.refusal import Forbidden, Refusal
from combat.table.commands import submission
from combat.table.seats import absence, tokens
from combat.table.storage import store

pytestmark = pytest.mark.django_db


def test_with_no_orders_it_has_no_work(room):
    assert not playing.has_work(room.table)
    assert with_orders([room.id]) == []


def test_play_this_turn_plays_that_turn_and_no_later_one(room):
    room.do("play_turn", who="moth")
    assert room.let_it_play() == "mite"
    room.do("end_turn", who="mite")
    room.do("play_turn", who="ted")
    assert room.let_it_play() == "moth"
    assert with_orders([room.id]) == []


def test_only_someone_who_is_waited_for_can_be_played_and_only_by_the_gm(room):
    with pytest.raises(Refusal, match="not waiting for Ted"):
        room.do("play_turn", who="ted")
    for do in ("play_turn", "autopilot"):
        with pytest.raises(Forbidden):
            room.do(do, by=room.ann, who="ted")


def test_foes_left_on_autopilot_play_until_a_player_is_waited_for(room):
    room.do("autopilot", foes=True)
    assert with_orders([room.id]) == [room.id]
    assert room.let_it_play() == "ted"
    room.do("autopilot", who="mite", on=False)
    room.do("end_turn", by=room.ann, who="ted")
    assert room.let_it_play() == "mite"


def test_undo_pauses_it_until_it_is_resumed(room):
    room.do("autopilot", foes=True)
    room.let_it_play()
    room.do("undo")
    assert room.let_it_play() == "mite"
    room.do("autopilot", paused=False)
    assert room.let_it_play() == "ted"


@pytest.mark.parametrize("between", ["the same step", "a pause"])
def test_a_step_worked_out_for_an_older_version_does_nothing(room, between):
    room.do("autopilot", foes=True)
    seen = room.table
    if between == "a pause":
        room.do("autopilot", paused=True)
    else:
        sending.step(seen)
    assert sending.step(seen) is None
    assert room.table.version == seen.version + 1


def test_a_refused_command_pauses_it_and_tells_the_gm(room, monkeypatch):
    wrong = {"do": "end_turn", "who": "ted"}
    monkeypatch.setattr(STRATEGIES["toys"], "choose", lambda state, who: wrong)
    room.do("autopilot", foes=True)
    assert room.let_it_play() == "moth"
    assert "It is not Ted" in frames.snapshot(*tokens.sit(room.gm))


def test_a_gm_who_was_away_is_told_what_it_did(room):
    room.do("autopilot", foes=True)
    left_at = room.table.version
    room.let_it_play()
    missed = absence.missed(*tokens.sit(room.gm), since=left_at)
    assert "Moth" in {line.who for passage in missed for line in passage.lines}


def test_it_stops_when_one_side_is_down(room):
    room.do("autopilot", foes=True)
    room.do("wound", who="ted", level="incapacitating")
    assert not playing.has_work(room.table)


def test_a_newcomer_with_a_removed_foes_id_is_not_on_autopilot(room):
    room.do("autopilot", who="moth")
    room.do("remove", who="moth")
    room.do("add", sheet={"name": "Moth", "side": "foes"})
    assert not orders_at(room.table).cover(room.table.state.combatants["moth"])


def test_a_game_without_an_autopilot_offers_none(room, monkeypatch):
    monkeypatch.delitem(STRATEGIES, "toys")
    with pytest.raises(Refusal, match="has no autopilot"):
        room.do("autopilot", foes=True)
    assert "Play this turn" not in frames.snapshot(room.table, tokens.sit(room.gm)[1])
    assert 'value="toys"><b>' not in Client().get("/").text


def test_orders_are_saved_with_the_command_that_changes_them_or_not_at_all(room, monkeypatch):
    def full_disk(*arguments):
        raise OSError

    room.do("autopilot", who="moth")
    with monkeypatch.context() as patch:
        patch.setattr(submission, "write_entry", full_disk)
        with pytest.raises(OSError):  # noqa: PT011
            room.do("remove", who="moth")
    assert orders_at(room.table).chosen == ("moth",)
    room.do("remove", who="moth")
    assert orders_at(room.table).chosen == orders_at(store.cached(room.id)).chosen == ()


def test_it_makes_the_resistance_rolls_of_those_that_it_plays(room):
    room.do("set_options", options={"own_resistance": True})
    way_out = {"trait": "Strength", "difficulty": "Good"}
    room.do("add_condition", who="ted", name="Glued", shake_off=way_out)
    room.do("autopilot", foes=True)
    assert room.let_it_play() == "ted"
    assert room.table.state.combatants["ted"].put_off
    room.do("play_turn", who="ted")
    room.do("autopilot", foes=False)
    room.let_it_play()
    assert not room.table.state.combatants["ted"].put_off
    assert room.table.state.fight.current != "ted"
