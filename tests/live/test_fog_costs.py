"""The work that a command causes among 2,000 walls, in counts. Times belong to the benchmark."""

from collections import Counter

import pytest

from combat import models
from combat.live import frames
from combat.rules.scenes.geometry import known_floor, known_walls, layout, visibility
from combat.table.commands import submission
from combat.table.commands.envelope import Envelope
from combat.table.seats import seating, tokens
from combat.table.storage import store
from scripts.benchmark import town

pytestmark = pytest.mark.django_db


@pytest.fixture
def work(monkeypatch):
    counts = Counter()

    def count(owner, name, what, how_many=lambda *_: 1):
        real = getattr(owner, name)

        def counted(*arguments):
            counts[what] += how_many(*arguments)
            return real(*arguments)

        monkeypatch.setattr(owner, name, counted)

    count(layout.Layout, "__init__", "trees")
    count(visibility, "_look", "sights")
    count(known_floor, "_patch", "patches")
    count(known_walls, "_clip", "patches clipped", lambda _, patches: len(patches))
    count(known_walls, "merged", "pieces merged", len)
    return counts


class Party:
    """A scout, who is a player's, another hero, and a foe."""

    def __init__(self, work):
        table, gm = seating.open_campaign("Costs", "deadlands")
        _, seat = seating.add_player(table.id, "Player")
        self.id, self.work = table.id, work
        self.gm, self.player = (tokens.seat_token(table, one) for one in (gm, seat))
        self.do("add", ready_made="Bandit", sheet={"side": "heroes", "id": "scout"}, seat=seat.seat)
        self.do("add", ready_made="Bandit", sheet={"side": "heroes", "id": "friend"})
        self.do("add", ready_made="Bandit", sheet={"id": "foe"})
        self.do("lay_mat", width=town.SIDE, height=town.SIDE)

    @property
    def floor(self):
        return store.cached(self.id).state.floor

    def do(self, do, token=None, **arguments):
        """Returns the work that it took."""
        self.work.clear()
        envelope = Envelope({"do": do, **arguments})
        self.change = submission.submit(self.id, token or self.gm, envelope).change
        self.most_sent = max(map(len, frames.push(self.change)["frames"].values()))
        return +self.work


def test_a_floor_with_no_walls_costs_no_geometry(work):
    party = Party(work)
    assert not party.do("add_obstacle", x=3, y=3, width=2, height=2)
    assert not party.do("place", party.player, who="scout", to=[9, 9])
    assert not party.do("start")


def test_among_2000_walls_a_command_works_out_only_what_it_changed(work):
    party = Party(work)
    party.do("add_walls", walls=town.walls())
    party.do("add_walls", walls=[{"id": "far", "from": [99, 99], "to": [99, 101], "kind": "door"}])
    for who, at in (("scout", town.ROUTE[3]), ("friend", (2, 2)), ("foe", (150, 150))):
        party.do("place", who=who, to=at)
    party.do("set_scene", fog="sight")

    assert not party.do("wound", who="friend", level="scratch")
    assert not party.do("place", who="foe", to=[150, 140])
    assert not party.do("door", wall="far", state="open")
    assert party.do("door", wall=town.GATE, state="open").keys() >= {"sights"}
    assert (work["sights"], work["trees"]) == (1, 0), "only the friend can see it"
    assert not party.do("door", wall=town.GATE, state="closed")

    before = party.floor.known
    moved = party.do("place", party.player, who="scout", to=town.ROUTE[4])
    changed = len(set(party.floor.known) - set(before))
    assert (moved["sights"], moved["trees"]) == (4, 0), "one at each close step"
    assert 0 < changed == moved["patches clipped"] < len(party.floor.known)
    assert moved["patches"] <= 2 * changed
    assert moved["pieces merged"] < 400
    assert party.most_sent < 40_000
    undo = models.Event.objects.get(campaign=party.id, version=party.change.after.version).reversal
    (rows,) = undo["scene_rows"].values()
    assert (rows.keys(), len(rows["known"]), undo.get("scenes")) == ({"known"}, changed, None)

    assert party.do("undo").keys() <= {"patches clipped", "pieces merged"}
    assert party.floor.known == before
