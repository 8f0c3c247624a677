"""What a command costs, in queries, renders and bytes. Times belong to the benchmark."""

from collections import Counter
from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from combat import models
from combat.live import frames
from combat.rules.chance import Luck
from combat.screens import fragment
from combat.table.commands import submission
from combat.table.commands.envelope import Envelope
from combat.table.seats import seating, tokens
from combat.table.storage import log, store

pytestmark = pytest.mark.django_db


class Fight:
    """Six seats, with five players' heroes and the GM's foes."""

    def __init__(self, foes, rules="deadlands", obstacles=0):
        table, gm = seating.open_campaign("Costs", rules)
        self.id, self.token = table.id, tokens.seat_token(table, gm)
        kind = {"deadlands": "Bandit", "toys": "Dust Bunny", "fudge": "Brigand"}[rules]
        for number in range(5):
            _, seat = seating.add_player(self.id, f"Player {number}")
            sheet = {"side": "heroes", "id": f"h{number}"}
            self.submit("add", ready_made=kind, sheet=sheet, seat=seat.seat)
        for first in range(0, foes, 50):
            self.submit("add", ready_made=kind, count=min(50, foes - first), grouped=True)
        if obstacles:
            self.submit("lay_mat")
        for number in range(obstacles):
            self.submit("add_obstacle", x=number % 20, y=number // 20, width=1, height=1)
        self.submit("start")
        if rules == "deadlands":
            self.submit("deal")
            self.submit("keep_best_for_all")
        self.do("give_turn", who="h1" if self.table.state.fight.current == "h0" else "h0")

    @property
    def table(self):
        return store.cached(self.id)

    def submit(self, do, **arguments):
        return submission.submit(self.id, self.token, Envelope({"do": do, **arguments})).change

    def do(self, do, **arguments):
        return frames.push(self.submit(do, **arguments))["frames"].values()


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr(submission, "_LUCK", Luck(1))


@pytest.fixture
def renders(monkeypatch):
    """The templates that are drawn, by name. Whatever has been drawn before is not."""
    counts, render = Counter(), fragment.render
    fragment._drawn.clear()
    monkeypatch.setattr(
        fragment,
        "render",
        lambda name, this: counts.update([Path(name).stem]) or render(name, this),
    )
    return counts


def statements(work):
    with CaptureQueriesContext(connection) as captured:
        work()
    # A statement for many rows is logged as "2 times: INSERT", so one row is all that passes.
    verbs = [query["sql"].removeprefix("1 times:").split()[0] for query in captured]
    return [verb for verb in verbs if verb not in {"SAVEPOINT", "RELEASE"}]


@pytest.mark.parametrize("foes", [7, 115])
def test_a_wound_reads_nothing_and_costs_the_same_in_a_crowd(foes, renders):
    fight, sent = Fight(foes), []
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


def test_no_end_of_turn_in_a_round_sends_over_15_kb_or_draws_what_it_left_alone(rules, renders):
    fight, handovers = Fight(7, rules, obstacles=100), set()
    first_round = fight.table.state.fight.round
    while (was := fight.table.state).fight.round == first_round:
        renders.clear()
        sent = []
        verbs = statements(lambda: sent.extend(fight.do("end_turn", who=was.fight.current)))  # noqa: B023
        assert verbs == ["UPDATE", "INSERT", "INSERT"]
        assert sum(len(frame.encode()) for frame in sent) <= 15_000
        assert not renders.keys() & {
            "floor",
            "obstacle",
            "token",
            "tokens",
            "cast_list",
            "cast_row",
        }
        assert renders.total() <= 50
        now = fight.table.state
        handovers.add("the GM" if now.combatants[now.fight.current].seat is None else "a player")
    assert handovers == {"the GM", "a player"}


def test_moving_one_obstacle_of_many_draws_and_sends_that_one(rules, renders):
    fight = Fight(7, rules, obstacles=100)
    renders.clear()
    sent = fight.do("move_obstacle", obstacle=50, x=9, y=9)
    assert (renders["obstacle"], renders["floor"]) == (1, 0)
    assert max(map(len, sent)) < 1000


def test_talk_sends_one_line_and_no_region(renders):
    fight = Fight(7)
    renders.clear()
    assert max(map(len, fight.do("say", text="Howdy"))) < 300
    assert renders == {"log_entry": 1, "log_line": 1, "sentence": 1}


def test_catching_up_reads_no_more_of_a_long_log_than_of_a_short_one(monkeypatch):
    fight, read, rows = Fight(7), log.Entry.of, []
    monkeypatch.setattr(log.Entry, "of", lambda row: rows.append(row) or read(row))
    costs = []
    for lines in (40, 300):
        for _ in range(lines):
            fight.submit("say", text="Howdy")
        rows.clear()
        queries = statements(lambda: frames.snapshot(*tokens.sit(fight.token)))
        costs.append((len(queries), len(rows)))
    assert costs == [(2, log.PAGE + 1)] * 2


def test_a_full_journal_adds_nothing_to_a_command_and_a_write_redraws_nothing(renders):
    fight = Fight(7)
    fight.do("write", id="poster", title="Wanted", text="")
    fight.do("show_page", id="poster", to="all")

    def costs():
        with CaptureQueriesContext(connection) as captured:
            sent = [*fight.do("wound", who="h4", level="scratch"), *fight.do("undo")]
        assert not any("combat_page" in query["sql"] for query in captured)
        renders.clear()
        verbs = statements(lambda: sent.extend(fight.do("write", id="a", title="A", text="x")))
        assert (renders, max(map(len, sent[-6:])) < 50) == ({}, True)
        return len(captured), len(verbs)

    fight.do("write", id="a", title="A", text="")
    empty, text = costs(), "word " * 4000
    models.Page.objects.bulk_create(
        models.Page(campaign_id=fight.id, slug=f"p{number}", readers="*", text=text)
        for number in range(1998)
    )
    assert costs() == empty
