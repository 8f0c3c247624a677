"""The log cut into stretches: each play session, and the play before, between and after them."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.db.models import BooleanField
from django.db.models.expressions import RawSQL

from combat import models
from combat.rules.commands.campaign import CloseSession, OpenSession
from combat.table.storage.log import ENTRY_FIELDS, Entry
from combat.table.storage.snapshot import Table

_BATCH = 200
# SQLite uses the partial index `sessions` only if its condition is spelt out, with no parameters.
_IS_A_MARK = RawSQL("\"do\" IN ('open_session', 'close_session')", (), BooleanField())


@dataclass(frozen=True)
class Stretch:
    number: int  # of the session; or, outside one, of the session before, and 0 if there is none
    is_session: bool
    first: int
    last: int
    is_latest: bool
    opened: datetime | None = None

    @property
    def title(self) -> str:
        if self.is_session:
            return f"Session {self.number}"
        if self.number:
            return f"After session {self.number}"
        return "Play so far" if self.is_latest else "Before session 1"

    @property
    def address(self) -> str:
        return f"after-{self.number}" if self.number and not self.is_session else str(self.number)


def stretches(table: Table) -> list[Stretch]:
    """Oldest first. An opening or a closing that was undone is passed over."""
    marks = models.Event.objects.filter(_IS_A_MARK, campaign=table.id)
    standing = marks.filter(undone=False, version__lte=table.version).order_by("version")
    found: list[Stretch] = []
    number, first, opened = 0, 0, None
    for version, do, at in standing.values_list("version", "do", "at"):
        if do == OpenSession.do and not opened:
            found.append(Stretch(number, False, first, version - 1, False))
            number, first, opened = number + 1, version, at
        elif do == CloseSession.do and opened:
            found.append(Stretch(number, True, first, version, False, opened))
            first, opened = version + 1, None
    return [*found, Stretch(number, bool(opened), first, table.version, True, opened)]


def onward(campaign: str, first: int, last: int) -> Iterator[Entry]:
    """The entries from one version to another, oldest first, read in batches."""
    events = models.Event.objects.filter(campaign=campaign, version__lte=last)
    ordered = events.only(*ENTRY_FIELDS).order_by("version")
    while rows := list(ordered.filter(version__gte=first)[:_BATCH]):
        yield from map(Entry.of, rows)
        first = rows[-1].version + 1
