"""Coming back without a cookie: pick your old name, and the GM lets you in."""

import hashlib
import secrets

from combat import models
from combat.rules.refusal import Refusal
from combat.table import limits
from combat.table.seats.seating import amend
from combat.table.storage.snapshot import Change, Table

MOST_KNOCKS = 10


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def knock(campaign: str, slug: str, earlier: str = "") -> tuple[Change, str]:
    """Returns the secret by which the same browser can ask how it went, in place of `earlier`."""
    limits.ARRIVALS.spend(campaign)
    secret = secrets.token_urlsafe()

    def ask(table: Table) -> None:
        if slug not in table.seats or table.seats[slug].role != "player":
            raise Refusal("No player has that seat.", "seat")
        oldest = [knocking.id for knocking in table.knocks[: 1 - MOST_KNOCKS]]
        models.Knock.objects.filter(id__in=oldest).delete()
        models.Knock.objects.filter(seat__campaign=campaign, digest=_digest(earlier)).delete()
        seat = models.Seat.objects.get(campaign=campaign, slug=slug)
        seat.knock_set.create(digest=_digest(secret), code=10 + secrets.randbelow(90))

    return amend(campaign, ask), secret


def answer(campaign: str, knock_id: str, *, admit: bool) -> Change:
    def decide(table: Table) -> None:
        if knock_id not in {str(knocking.id) for knocking in table.knocks}:
            raise Refusal("That person is no longer waiting.")
        waiting = models.Knock.objects.filter(id=knock_id)
        if admit:
            waiting.update(admitted=True)
        else:
            waiting.delete()

    return amend(campaign, decide)


def find(campaign: str, secret: str) -> models.Knock | None:
    """None once it has been turned away."""
    knocks = models.Knock.objects.select_related("seat")
    return knocks.filter(seat__campaign=campaign, digest=_digest(secret)).first()
