"""A push is drawn only for the seats that are connected."""

from dataclasses import dataclass

import pytest

from combat.live import broadcast, open_sockets, pages
from combat.table.commands import submission
from combat.table.commands.envelope import Envelope


@dataclass(frozen=True)
class Socket:
    seat: str
    here: frozenset[str]


@pytest.mark.parametrize(
    ("redis", "open_here", "drawn"),
    [
        ("", [], set()),
        ("", ["Ann"], {"Ann"}),
        ("redis://localhost", ["Ann"], {"Ann", "Bob"}),
        ("redis://localhost", [], {"GM", "Ann", "Bob"}),
    ],
    ids=["nobody", "one process", "several processes", "no word of the other processes"],
)
def test_screens_are_built_for_the_seats_that_may_have_a_socket(
    party, settings, monkeypatch, redis, open_here, drawn
):
    """Ann's socket has heard that Bob is here: with one process, that means he is polling."""
    change = submission.submit(party.id, party.gm.token, Envelope({"do": "start"})).change
    names = {party.gm.id: "GM", party.ann.id: "Ann", party.bob.id: "Bob"}
    heard = frozenset({party.ann.id, party.bob.id})
    sockets = {Socket(seat, heard) for seat, name in names.items() if name in open_here}
    monkeypatch.setitem(open_sockets.by_table, party.id, sockets)
    built, build = set(), pages.own_screen
    monkeypatch.setattr(
        pages, "own_screen", lambda *given: built.add(given[1].seat) or build(*given)
    )
    settings.REDIS_URL = redis
    sent = broadcast.draw(change)["frames"]
    assert {names[address.partition(":")[0]] for address in sent} == drawn
    assert {names[seat] for seat in built} == drawn
