from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import Error
from django.db.models import Q

from combat.models import Campaign
from combat.table.seats import seating, tokens
from combat.table.storage import store


class Command(BaseCommand):
    help = "Print the GM's link to each campaign, or to those that match."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", nargs="?", default="", help="an id, or part of a name")
        parser.add_argument("--reissue", action="store_true", help="make the old link stop working")

    def handle(self, *args: Any, campaign: str, reissue: bool, **options: Any) -> None:
        # One whose import or deletion was cut short has no GM.
        seated = Campaign.objects.filter(seat__role="gm", seat__removed=False).distinct()
        matching = seated.filter(Q(id=campaign) | Q(name__icontains=campaign))
        try:
            found = list(matching.order_by("created").values_list("id", flat=True))
        except Error as error:
            raise CommandError(
                f"No campaigns can be read in {settings.PHUDGE_DATA}: {error}"
            ) from None
        if not found:
            raise CommandError(f"No such campaign is saved in {settings.PHUDGE_DATA}.")
        if reissue and len(found) > 1:
            raise CommandError(
                f"{len(found)} campaigns match. Name one by its id to reissue its link."
            )
        for table in map(store.current, found):
            gm = next(seat.seat for seat in table.seats.values() if seat.is_gm)
            latest = seating.reissue_link(table.id, gm).after if reissue else table
            link = f"{settings.PHUDGE_LAST_URL}/seat/{tokens.seat_token(latest, latest.seats[gm])}"
            self.stdout.write(f"{table.name} ({table.id})\n  {link}")
