"""What a command costs, in queries, renders and bytes. Times belong to the benchmark."""

from collections import Counter
from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from combat.live import frames
from combat.rules.chance import Luck
from combat.screens import fragment
from combat.table.commands import submission
from combat.table.commands.envelope import Envelope
from combat.table.seats import seating, tokens
from combat.table.storage import log, store

pytestmark = pytest.mark.django_db


class Gunfight:
    """Six seats, with five players' heroes and the GM's foes."""

    def __init__(self, foes):
        table, gm = seating.open_campaign("Costs", "deadlands")
        self.id, self.token = table.id, tokens.seat_token(table, gm)
        for number in range(5):
            _, seat = seating.add_player(self.id, f"Player {number}")
            self.do(
                "add",
                ready_made="Bandit",
                sheet={"side": "heroes", "id": f"h{number}"},
                seat=seat.seat,
            )
        for first in range(0, foes, 50):
            self.do("add", ready_made="Bandit", count=min(50, foes - first), grouped=True)
        self.do("start", deal=True)
        self.do("keep_best_for_all")
        self.do("give_turn", who="h1" if self.table.state.fight.current == "h0" else "h0")

    @property
    def table(self):
        return store.cached(self.id)

    def do(self, do, **arguments):
        receipt = submission.submit(self.id, self.token, Envelope({"do": do, **arguments}))
        return frames.push(receipt.change)["frames"].values()


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr(submission, "_LUCK", Luck(1))


@pytest.fixture
def renders(monkeypatch):
    """The templates that are drawn, by name. Whatever has been drawn before is not."""
    counts, render = Counter(), fragment.render
    fragment._draw.cache_clear()
    monkeypatch.setattr(
        fragment,
        "render",
        lambda name, this: counts.update([Path(name).stem]) or render(name, this),
    )
    return counts


def statements(work):
    with CaptureQueriesContext(connection) as captured:
        work()
    verbs = [query["sql"].split()[0] for query in captured]
    return [verb for verb in verbs if verb not in {"SAVEPOINT", "RELEASE"}]


@pytest.mark.parametrize("foes", [7, 115])
def test_a_wound_reads_nothing_and_costs_the_same_in_a_crowd(foes, renders):
    fight, sent = Gunfight(foes), []
    renders.clear()
    verbs = statements(lambda: sent.extend(fight.do("wound", who="h4", level="scratch")))
    assert verbs == ["UPDATE", "INSERT", "INSERT"]
    assert [renders[name] for name in ("cast_row", "own_panel", "log_entry", "cast_list")] == [
        2,
        1,
        1,
        0,
    ]
    assert len(sent) == 6
    assert sum(map(len, sent)) < 16_000


def test_the_end_of_a_turn_is_drawn_once_for_those_who_only_wait(renders):
    fight, sent = Gunfight(7), []
    who = fight.table.state.fight.current
    renders.clear()
    verbs = statements(lambda: sent.extend(fight.do("end_turn", who=who)))
    assert verbs == ["UPDATE", "INSERT", "INSERT"]
    assert renders["turn_word"] <= 3
    assert renders["turn_card"] == renders["cast_row"] == 0
    assert sum(map(len, sent)) < 70_000


def test_talk_sends_one_line_and_no_region(renders):
    fight = Gunfight(7)
    renders.clear()
    assert max(map(len, fight.do("say", text="Howdy"))) < 300
    assert renders == {"log_entry": 1, "log_line": 1, "sentence": 1}


def test_catching_up_reads_no_more_of_a_long_log_than_of_a_short_one(monkeypatch):
    fight, read, rows = Gunfight(7), log.Entry.of, []
    monkeypatch.setattr(log.Entry, "of", lambda row: rows.append(row) or read(row))
    costs = []
    for lines in (40, 300):
        for _ in range(lines):
            fight.do("say", text="Howdy")
        rows.clear()
        queries = statements(lambda: frames.snapshot(*tokens.sit(fight.token)))
        costs.append((len(queries), len(rows)))
    assert costs == [(2, log.PAGE + 1)] * 2
