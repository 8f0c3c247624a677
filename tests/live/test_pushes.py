"""Pushes reuse much from one version to the next. None of that may leave a page out of date."""

import random
from contextlib import suppress

import pytest

from combat.live import frames
from combat.live.pages import whole_page
from combat.rules.chance import Luck
from combat.rules.refusal import Refusal
from combat.table.commands import submission
from combat.table.commands.envelope import Envelope
from combat.table.seats import seating, tokens
from combat.table.storage import log, store
from tests.support.screens import patched


def meddling(pick, table):
    state = table.state
    who = {"who": pick(list(state.combatants))}
    acting = {"who": state.fight.current} if state.fight and state.fight.current else who
    level, yes = pick(table.game.ruleset.track.levels), pick([True, False])
    player = pick([seat.seat for seat in table.seats.values() if seat.role == "player"])
    return pick(
        [
            *({"do": do} for do in ("start", "deal", "keep_best_for_all", "undo", "lay_mat")),
            *({"do": do, **acting} for do in ("end_turn", "end_turn", "end_turn", "hold")),
            *({"do": do, **who} for do in ("keep", "interrupt", "pass", "surprise", "give_chip")),
            *({"do": do, **who, "level": level} for do in ("wound", "heal", "heal")),
            {"do": "act", **acting, "text": "waves"},
            {"do": "mark", **who, pick(["hidden", "mysterious"]): yes},
            {"do": "mark", **who, "group": pick(["", "Gang"])},
            {"do": "assign", **who, "seat": player},
            {"do": "edit", **who, "sheet": {"name": pick(["Zed", "Yan", "Xi"])}},
            {"do": "add_condition", **who, "name": "Dazed", "rounds": 1},
            {"do": "ask_roll", "combatants": [who["who"]], "trait": "Guts", "difficulty": "Fair"},
            {"do": "place", **who, "to": [pick([1, 2, 3]), 2]},
            {"do": "set_options", "options": {"show_odds": yes}},
        ]
    )


def afresh(campaign):
    table = store.read(campaign)
    return {
        frames.address(seat): "".join(one.__html__() for one in whole_page(table, seat).values())
        for seat in table.seats.values()
    }


@pytest.mark.django_db
def test_a_page_kept_up_by_pushes_is_the_page_that_a_reload_gives(rules, monkeypatch):
    monkeypatch.setattr(submission, "_LUCK", Luck(2))
    monkeypatch.setattr(log.page, "__defaults__", (1000,))  # the whole log, and not its tail
    pick = random.Random(2).choice
    table, gm = seating.open_campaign("Pushes", rules)
    token = tokens.seat_token(table, gm)

    def send(command):
        return submission.submit(table.id, token, Envelope(command)).change

    heroes, foes = (
        [s.name for s in table.game.ready_made if s.side == side] for side in ("heroes", "foes")
    )
    for name in heroes[:2]:
        send({"do": "add", "ready_made": name, "seat": seating.add_player(table.id, name)[1].seat})
    send({"do": "add", "ready_made": foes[0], "count": 2, "grouped": True})
    send({"do": "add", "ready_made": foes[1], "hidden": True})
    send({"do": "add_seat", "name": "TV", "role": "spectator"})
    pages, played = afresh(table.id), 0
    for _ in range(260):
        with suppress(Refusal):
            change = send(command := meddling(pick, store.current(table.id)))
            sent = frames.push(change)["frames"]
            pages = {seat: patched(page, sent[seat]) for seat, page in pages.items()}
            assert pages == afresh(table.id), command
            played += 1
    assert played > 100
