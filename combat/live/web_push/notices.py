"""What a push says. It is made from the seat's own screen, and so holds nothing that is secret."""

from typing import NamedTuple

from django.urls import reverse

from combat.live import pages
from combat.table.storage.snapshot import Change, Seat, Table

_LONGEST_TITLE = 200  # a push holds 4 kB


class Notice(NamedTuple):
    title: str
    body: str
    url: str  # the table's page, which knows the seat by its cookie


def notice_of(change: Change, now: Table, seat: Seat) -> Notice | None:
    """What the change newly asked of the seat or showed it, if that still stands."""
    url = reverse("table:page", args=[now.id])
    if words := _new_call(change, now, seat):
        return Notice(words[:_LONGEST_TITLE], f"{now.name} is waiting for you.", url)
    handout = now.seen_by(seat).handout
    if handout and handout.shown_at == change.after.version:
        return Notice(handout.title, f"A handout from {now.name}.", url)
    return None


def _new_call(change: Change, now: Table, seat: Seat) -> str:
    if not (calls := pages.calls(change.after, seat)):
        return ""
    before, standing = pages.calls(change.before, seat), pages.calls(now, seat)
    return next((words for words in calls if words not in before and words in standing), "")
