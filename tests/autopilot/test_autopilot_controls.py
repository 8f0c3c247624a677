"""What the GM is shown and asked while the autopilot plays, and what nobody else is."""

import pytest

from combat.live import pages
from combat.rules.chance import Luck
from combat.rules.games import GAMES
from combat.table.commands import submission
from combat.table.commands.envelope import Envelope
from combat.table.seats import seating, tokens

pytestmark = pytest.mark.django_db


def drawn(token, name):
    return pages.own_screen(*tokens.sit(token))[name].__html__()


@pytest.mark.parametrize("rules", GAMES)
def test_the_gm_is_not_called_for_a_turn_that_the_autopilot_is_playing(rules, monkeypatch):
    monkeypatch.setattr(submission, "_LUCK", Luck(1))
    table, seat = seating.open_campaign("Yard", rules)
    gm = tokens.seat_token(table, seat)

    def do(do, **arguments):
        submission.submit(table.id, gm, Envelope({"do": do, **arguments}))

    for name, side in (("Moth", "foes"), ("Ted", "heroes")):
        do("add", sheet={"name": name, "side": side})
    do("start", **({"deal": True, "surprised": ["ted"]} if rules == "deadlands" else {}))
    if not tokens.sit(gm)[0].state.fight.current:
        do("keep_best_for_all")
    assert "data-call" in drawn(gm, "now")
    assert "Autopilot: play this turn" in drawn(gm, "autopilot")

    do("autopilot", foes=True)
    assert "Autopilot is playing <b>Moth</b>" in drawn(gm, "autopilot")
    assert "Moth&#39;s turn" in drawn(gm, "now")
    assert "data-call" not in drawn(gm, "now")

    do("autopilot", paused=True)
    assert "data-call" in drawn(gm, "now")


def test_a_player_has_no_controls(room):
    room.do("autopilot", foes=True)
    assert "autopilot" not in pages.own_screen(*tokens.sit(room.ann))
