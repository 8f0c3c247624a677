"""Whether a page offers Catch up, and from which version."""

from django.http import HttpRequest

from combat.live.heartbeat import pulse
from combat.screens.shared.dialogs.catch_up import CatchUpOffer
from combat.table.seats import absence
from combat.table.storage.snapshot import Seat, Table

SEEN_COOKIE = "phudge_seen"  # written by catchup.js, as "seat.version"


def can_miss(table: Table, seat: Seat) -> bool:
    return seat.role != "spectator" and not table.building


def _seen_in_this_browser(request: HttpRequest, table: Table, seat: Seat) -> int | None:
    """A reload asks for the page before the old one's last confirmation has been saved."""
    owner, _, version = request.COOKIES.get(SEEN_COOKIE, "").partition(".")
    is_sound = owner == seat.seat and version.isdecimal() and len(version) < 19
    return int(version) if is_sound and int(version) <= table.version else None


def offer(request: HttpRequest, table: Table, seat: Seat) -> CatchUpOffer | None:
    """For a page that is being loaded. None if there is nothing to offer."""
    if not can_miss(table, seat):
        return None
    seen = max(pulse.seen_by(table.id, seat.seat), absence.left_at(table, seat))
    here = _seen_in_this_browser(request, table, seat)
    # With no word from this browser, whoever sent a command is taken to have been there.
    since = absence.last_played(table, seat, seen) if here is None else max(seen, here)
    return CatchUpOffer(since) if absence.has_missed(table, seat, since) else None
