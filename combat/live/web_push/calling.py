"""Deciding whom to notify, in a thread for each table, so that no command waits.

A page that is in view confirms what it has shown. So each change is held for a moment, and goes
only to the seats that have not confirmed it. The service worker cannot be left to decide, since
Safari ends a subscription whose pushes show nothing.
"""

import logging
import threading
import time
from contextlib import closing, suppress
from dataclasses import dataclass, replace

from django.conf import settings
from django.db import connection

from combat.live import heartbeat, open_sockets
from combat.live.web_push.notices import Notice, notice_of
from combat.table.errors import NoSeat
from combat.table.seats import absence, push_subscriptions
from combat.table.storage import store
from combat.table.storage.snapshot import Change, Seat, Table

GRACE = 3  # seconds: catchup.js confirms within two
TRIES = 3
MOST_WAITING = 200  # at one table; past that, the oldest is forgotten
logger = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class _Job:
    due: float
    change: Change
    seats: frozenset[str]
    endpoint: str = ""  # the only one, on a further try
    tries: int = 1


_lock = threading.Lock()
_waiting: dict[str, list[_Job]] = {}  # by campaign, while its thread runs; soonest first
_shown: dict[str, dict[str, int]] = {}  # likewise: see `note_shown`


def notify(change: Change) -> None:
    """Call it on the event loop, which owns the open sockets."""
    sender = change.entry.seat if change.entry else ""
    seats = (change.before.subscribed & change.after.subscribed) - {sender}
    far = _in_other_processes(change.after.id, seats)
    # What they confirm is saved only at their own process's next heartbeat.
    for some, wait in ((seats - far, GRACE), (far, GRACE + heartbeat.EVERY)):
        if some:
            _queue(_Job(time.monotonic() + wait, change, some))


def note_shown(campaign: str, seat: str, version: int) -> None:
    """For a page that is in view, but confirms nothing as seen while it offers Catch up."""
    with _lock:
        if campaign in _waiting:
            shown = _shown.setdefault(campaign, {})
            shown[seat] = max(version, shown.get(seat, 0))


def _in_other_processes(campaign: str, seats: frozenset[str]) -> frozenset[str]:
    """Those of the seats that have a page open, or may have, if there are several processes."""
    if not settings.REDIS_URL:
        return frozenset()
    connected = open_sockets.connected_seats(campaign)
    return seats if connected is None else seats & connected


def _queue(job: _Job) -> None:
    campaign = job.change.after.id
    with _lock:
        is_running = campaign in _waiting
        jobs = sorted([*_waiting.get(campaign, ()), job], key=lambda one: one.due)
        _waiting[campaign] = jobs[-MOST_WAITING:]
    if not is_running:
        threading.Thread(target=_drain, args=(campaign,), daemon=True).start()


def _drain(campaign: str) -> None:
    while job := _next_due(campaign):
        try:
            with closing(connection), suppress(NoSeat):  # the campaign has been deleted
                _run(job)
        except Exception:
            logger.exception("A notification failed")


def _next_due(campaign: str) -> _Job | None:
    """Waits for it. After None, the thread must end."""
    while True:
        with _lock:
            if not (jobs := _waiting[campaign]):
                del _waiting[campaign]
                _shown.pop(campaign, None)
                return None
            if (wait := jobs[0].due - time.monotonic()) <= 0:
                return jobs.pop(0)
        time.sleep(min(wait, GRACE))  # no job that comes meanwhile is due sooner than that


def _run(job: _Job) -> None:
    then = job.change.after
    for seat in (then.seats[slug] for slug in sorted(job.seats)):
        if _has_seen(then, seat):
            continue
        now = store.current(then.id)
        if now.seats.get(seat.seat) == seat and (notice := notice_of(job.change, now, seat)):
            _deliver(job, seat, notice)


def _has_seen(table: Table, seat: Seat) -> bool:
    return (
        _shown.get(table.id, {}).get(seat.seat, 0) >= table.version
        or heartbeat.pulse.seen_by(table.id, seat.seat) >= table.version
        or absence.left_at(table, seat) >= table.version
    )


def _deliver(job: _Job, seat: Seat, notice: Notice) -> None:
    from combat.live.web_push.sending import Outcome, send  # its libraries load at the first push

    campaign = job.change.after.id
    for subscription in push_subscriptions.of_seat(campaign, seat):
        endpoint = subscription.endpoint
        if job.endpoint not in {"", endpoint}:
            continue
        outcome = send(subscription, notice)
        if outcome is Outcome.DEAD:
            push_subscriptions.unsubscribe(campaign, seat, endpoint)
        elif outcome is Outcome.TRY_AGAIN and job.tries < TRIES:
            due, seats = time.monotonic() + GRACE * 3**job.tries, frozenset({seat.seat})
            _queue(replace(job, due=due, seats=seats, endpoint=endpoint, tries=job.tries + 1))
