"""Tracks and countdowns, in every game."""

import pytest

from combat.rules.games import GAMES
from tests.support.rehearsal import ANN, WATCHER, Table, foe, hero
from tests.support.screens import screen

PASS, FAIL = "+000", "-000"
ROLL = {"trait": "Juggling", "difficulty": "Poor"}
OPPOSED = {"trait": "Juggling", "against": "Juggling"}


@pytest.fixture(params=list(GAMES))
def table(request):
    cast = hero("Ada", seat="ann"), foe("Bart"), foe("Cat", hidden=True)
    return Table(*cast, rules=request.param)


def taken(table, viewer=None):
    view = table.view(viewer) if viewer else table.view()
    return {track["name"]: track["taken"] for track in view.get("tracks", ())}


def shown_to_ann(table):
    """But for the version, which every command moves on."""
    return table.shown_to(ANN).partition(",")[2]


def test_a_track_fills_and_a_countdown_runs_out_for_all_to_hear(table):
    table.do("add_track", name="The  lock", steps=2)
    table.do("add_track", name="Fuse", steps=3, countdown=True)
    for track, by in (("the lock", 1), ("Fuse", 1), ("The lock", 5), ("Fuse", 2), ("Fuse", -1)):
        table.do("step_track", track=track, steps=by)
    assert table.log(WATCHER)[-5:] == [
        *("The lock: 1 of 2", "Fuse: 2 left", "The lock is full", "Fuse has run out"),
        "Fuse: 1 left",
    ]
    assert table.refuses("step_track", track="The lock").reason == "The lock is full already."
    assert table.refuses("check", "ada", **ROLL, track="The lock").field == "track"
    table.do("remove_track", track="The lock")
    assert taken(table, ANN) == {"Fuse": 2}


def test_tracks_are_bounded_and_named_once():
    table = Table()
    assert table.refuses("add_track", name="Long", steps=21).field == "steps"
    for number in range(12):
        table.do("add_track", name=f"Track {number}")
    assert "already" in table.refuses("add_track", name="TRACK 1").reason
    assert "holds 12" in table.refuses("add_track", name="One more").reason


@pytest.mark.parametrize(("moves_on", "expected"), [("success", [1, 1]), ("failure", [0, 1])])
def test_a_check_moves_its_track(table, moves_on, expected):
    table.do("add_track", name="Lock", moves_on=moves_on)
    for dice, count in zip((PASS, FAIL), expected, strict=True):
        table.do("check", "ada", **ROLL, track="Lock", dice=dice, by=ANN)
        assert taken(table) == {"Lock": count}
    assert "for Lock" in screen(table.game, table.state, ANN)["between"].__html__()


def test_an_unseen_opponent_counts_only_for_a_secret_track(table):
    table.do("add_track", name="Open", moves_on="failure")
    table.do("add_track", name="Hush", moves_on="failure", secret=True)
    for track in ("Open", "Hush"):
        table.do("contest", "ada", **OPPOSED, everyone=True, track=track, dice="0000 0000 +000")
    assert taken(table) == {"Open": 0, "Hush": 1}
    table.do("contest", "ada", **OPPOSED, target="bart", track="Open", dice="0000 +000", by=ANN)
    assert taken(table, ANN) == {"Open": 1}


def test_a_player_cannot_tell_that_a_secret_track_is_there(table):
    twin = Table(hero("Ada", seat="ann"), foe("Bart"), rules=table.game.key)
    table.do("add_track", name="Doom", steps=2, secret=True)
    for one, track in ((table, "Doom"), (twin, "")):
        one.do("add_track", name="Lock")
        one.do("ask_roll", combatants=["ada"], **ROLL, track=track)
    assert shown_to_ann(table) == shown_to_ann(twin)
    guesses = [one.refuses("check", "ada", **ROLL, track="Doom", by=ANN) for one in (table, twin)]
    assert guesses[0].reason == guesses[1].reason
    for one in (table, twin):
        one.do("check", "ada", **ROLL, asked=True, track="Lock", dice=PASS, by=ANN)
    table.do("check", "ada", **ROLL, secret=True, track="Doom", dice=PASS)
    assert table.log()[-1] == "Doom (secret) is full"
    assert shown_to_ann(table) == shown_to_ann(twin)

    table.do("reveal_track", track="Doom")
    assert table.log(ANN)[-1] == "Doom is revealed: it is full"
    assert table.refuses("check", "ada", **ROLL, secret=True, track="Lock").field == "track"


def test_a_reroll_takes_back_its_own_step_and_none_of_the_marshals():
    table = Table(hero("Ada", seat="ann"), foe("Bart"))
    for _ in range(2):
        table.do("give_chip", "ada", chip="white")
    table.do("add_track", name="Doom", steps=6, countdown=True, secret=True)
    table.do("ask_roll", combatants=["ada"], **ROLL, track="Doom")
    table.do("check", "ada", **ROLL, asked=True, dice=FAIL, by=ANN)
    offered = screen(table.game, table.state, ANN)
    table.do("step_track", track="Doom", steps=2)
    table.do("check", "bart", **ROLL, secret=True, track="Doom", dice=FAIL)
    table.do("add_track", name="Plot", secret=True)
    assert screen(table.game, table.state, ANN) == offered
    assert taken(table) == {"Doom": 4, "Plot": 0}
    table.do("reroll", "ada", dice=PASS, by=ANN)
    assert taken(table) == {"Doom": 3, "Plot": 0}


def test_a_renamed_track_keeps_its_steps_and_the_rolls_asked_for_it(table):
    table.do("add_track", name="Lokc")
    table.do("add_track", name="Doom", secret=True)
    table.do("step_track", track="Lokc")
    table.do("ask_roll", combatants=["ada"], **ROLL, track="Lokc")
    assert table.refuses("rename_track", track="Lokc", name="DOOM").field == "name"
    table.do("rename_track", track="lokc", name="Lock")
    assert table.log(ANN)[-1] == "Lokc is now called Lock"
    table.do("check", "ada", **ROLL, asked=True, dice=PASS, by=ANN)
    before = shown_to_ann(table), table.log(ANN)
    table.do("rename_track", track="Doom", name="DOOM")
    assert taken(table) == {"Lock": 2, "DOOM": 0}
    assert (shown_to_ann(table), table.log(ANN)) == before
