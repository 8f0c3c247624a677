"""What happened at the table while a seat was away. Only what its page confirms counts as seen."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, takewhile

from django.db import Error, transaction

from combat import models
from combat.table.storage import log
from combat.table.storage.log import Passage
from combat.table.storage.snapshot import Seat, Table

MOST_MISSED = 200
Seen = dict[tuple[str, str], int]  # versions, by campaign and seat


def note_seen(campaign: str, seat: str, version: int) -> None:
    behind = models.Seat.objects.filter(campaign=campaign, slug=seat, seen_version__lt=version)
    with suppress(Error):  # a full disk must not stop anyone from looking
        if behind.exists():  # a read is far cheaper than a durable write
            behind.update(seen_version=version)


def note_all_seen(seen: Seen) -> None:
    """One commit, in an order that keeps two processes from deadlocking."""
    with transaction.atomic():
        for (campaign, seat), version in sorted(seen.items()):
            seats = models.Seat.objects.filter(campaign=campaign, slug=seat)
            seats.filter(seen_version__lt=version).update(seen_version=version)


def left_at(table: Table, seat: Seat) -> int:
    seats = models.Seat.objects.filter(campaign=table.id, slug=seat.seat)
    return seats.values_list("seen_version", flat=True).first() or 0


def last_played(table: Table, seat: Seat, since: int) -> int:
    """The version of the seat's last command, or `since` if it has sent none after that."""
    own = models.Event.objects.filter(campaign=table.id, version__gt=since, seat=seat.seat)
    return own.order_by("-version").values_list("version", flat=True).first() or since


def _news(table: Table, seat: Seat, since: int) -> Iterator[tuple[str, Passage]]:
    """Newest first, each with the seat that caused it."""
    entries = log.entries(table.id, table.version + 1) if since < table.version else ()
    for entry in takewhile(lambda entry: entry.version > since, entries):
        if (passage := entry.passage(table.game, seat)) and not passage.is_quiet:
            yield entry.seat, passage


def has_missed(table: Table, seat: Seat, since: int) -> bool:
    """What a seat did itself is no reason to catch up."""
    return any(cause != seat.seat for cause, _ in islice(_news(table, seat, since), MOST_MISSED))


def missed(table: Table, seat: Seat, since: int) -> list[Passage]:
    """The latest of it, oldest first."""
    return [passage for _, passage in islice(_news(table, seat, since), MOST_MISSED)][::-1]
