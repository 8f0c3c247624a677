"""What happened at the table while a seat was away."""

from contextlib import suppress
from itertools import islice, takewhile

from django.db import Error

from combat import models
from combat.table import log
from combat.table.log import Passage
from combat.table.snapshot import Seat, Table

MOST_MISSED = 200


def note_seen(campaign: str, seat: str, version: int) -> None:
    behind = models.Seat.objects.filter(campaign=campaign, slug=seat, seen_version__lt=version)
    with suppress(Error):  # a full disk must not stop anyone from looking
        if behind.exists():  # a read is far cheaper than a durable write
            behind.update(seen_version=version)


def left_at(table: Table, seat: Seat) -> int:
    seats = models.Seat.objects.filter(campaign=table.id, slug=seat.seat)
    return seats.values_list("seen_version", flat=True).first() or 0


def missed(table: Table, seat: Seat, since: int, most: int = MOST_MISSED) -> list[Passage]:
    """Oldest first. Its own last command also counts as seen, as a stopped server notes nothing."""
    entries = takewhile(
        lambda entry: entry.version > since and entry.seat != seat.seat,
        log.entries(table.id, table.version + 1),
    )
    passages = (entry.passage(table.game, seat) for entry in entries)
    news = (p for p in passages if p and not p.is_quiet)
    return list(islice(news, most))[::-1] if since < table.version else []
