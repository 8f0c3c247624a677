"""Deleting a campaign: it closes at once, and its rows then go a few at a time."""

import time
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from combat import models

ROWS_AT_ONCE = 1000
SCENES_AT_ONCE = 50
PARTS_AT_ONCE = 200
PAGES_AT_ONCE = 50
_REST = 0.02


def let_others_write() -> None:
    """SQLite has one write lock and no queue for it, so long work must leave gaps."""
    time.sleep(_REST)


def close(campaign: str) -> int:
    """With no seats, no link opens it. Returns its last version."""
    row = models.Campaign.objects.filter(id=campaign)
    with transaction.atomic():
        row.update(version=F("version") + 1, invite_counter=F("invite_counter") + 1, webhook="")
        models.Seat.objects.filter(campaign=campaign).delete()
        return row.values_list("version", flat=True).first() or 0


def erase(campaign: str) -> None:
    sizes: dict[Any, int] = {
        models.Event: ROWS_AT_ONCE,
        models.Combatant: ROWS_AT_ONCE,
        models.Scene: SCENES_AT_ONCE,
        models.ScenePart: PARTS_AT_ONCE,
        models.Picture: 5,
        models.Portrait: 50,
        models.Page: PAGES_AT_ONCE,
    }
    for kind, size in sizes.items():
        rows = kind.objects.filter(campaign=campaign)
        while len(ids := list(rows.values_list("id", flat=True)[:size])) == size:
            kind.objects.filter(id__in=ids).only("id").delete()
            let_others_write()
    models.Campaign.objects.filter(id=campaign).delete()


def erase_leftovers() -> None:
    """What remains, without seats, if a server stops in the middle of an import or a deletion."""
    old = timezone.now() - timedelta(days=1)
    seatless = models.Campaign.objects.filter(seat=None, created__lt=old)
    for campaign in list(seatless.values_list("id", flat=True)):
        erase(campaign)
