"""Sending the autopilot's next command down the ordinary path, as the GM."""

import logging
from dataclasses import replace

from django.db import Error

from combat.autopilot import orders, playing
from combat.rules.refusal import Refusal
from combat.table.commands import submission
from combat.table.commands.envelope import Envelope
from combat.table.errors import Outrun
from combat.table.limits import TooOften
from combat.table.seats import seating, tokens
from combat.table.storage.snapshot import Change, Table

logger = logging.getLogger(__name__)


def step(table: Table) -> Change | None:
    """At most one command for this version, whichever processes try."""
    gm = next(seat for seat in table.seats.values() if seat.is_gm)
    try:
        if (move := playing.next_move(table)) is None:
            return None
        envelope = Envelope(move, version=table.version, is_automatic=True)
        return submission.submit(table.id, tokens.seat_token(table, gm), envelope).change
    except Outrun:
        return None
    except (TooOften, Error):
        raise  # these pass, and are no fault in the command
    except Refusal as refusal:
        return halt(table, f"Its command was refused: {refusal.reason}")
    except Exception:
        logger.exception("The autopilot failed")
        return halt(table, "It failed. The server's log says why.")


def halt(table: Table, trouble: str) -> Change:
    """Pause, and tell the GM why. Trying the same again would only fail the same."""

    def pause(now: Table) -> None:
        orders.save(now.id, replace(orders.orders_at(now), paused=True, trouble=trouble, once=()))

    return seating.amend(table.id, pause)
