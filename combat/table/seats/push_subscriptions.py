"""The browsers that each seat is notified on. They are no part of the game, or of its file."""

from typing import NamedTuple

from django.db.models import QuerySet

from combat import models
from combat.table.errors import NoSeat
from combat.table.seats import seating
from combat.table.storage.snapshot import Change, Seat, Table

MOST_A_SEAT = 5


class Subscription(NamedTuple):
    endpoint: str
    p256dh: str
    auth: str


def _at(campaign: str) -> QuerySet[models.PushSubscription]:
    return models.PushSubscription.objects.filter(seat__campaign=campaign)


def of_seat(campaign: str, seat: Seat) -> list[Subscription]:
    """Oldest first. There are none once its link has been reissued."""
    rows = _at(campaign).filter(seat__slug=seat.seat, seat__counter=seat.counter).order_by("id")
    return [Subscription(*row) for row in rows.values_list(*Subscription._fields)]


def subscribe(campaign: str, seat: Seat, subscription: Subscription) -> Change | None:
    """A browser is notified for one seat at a table. Past the limit, the seat's oldest goes."""
    if subscription in of_seat(campaign, seat):
        return None

    def add(table: Table) -> None:
        if table.seats.get(seat.seat) != seat:  # revoked while this waited for the lock
            raise NoSeat
        _at(campaign).filter(endpoint=subscription.endpoint).delete()
        row = models.Seat.objects.get(campaign=campaign, slug=seat.seat)
        own = row.pushsubscription_set
        own.create(**subscription._asdict())
        surplus = own.order_by("-id").values_list("id", flat=True)[MOST_A_SEAT:]
        own.filter(id__in=list(surplus)).delete()

    return seating.amend(campaign, add)


def unsubscribe(campaign: str, seat: Seat, endpoint: str) -> Change | None:
    rows = _at(campaign).filter(seat__slug=seat.seat, endpoint=endpoint)

    def remove(table: Table) -> None:
        rows.delete()

    return seating.amend(campaign, remove) if rows.exists() else None
