"""Each trial gives its visitor a cookie, and a proxy refuses a browser that sends too many."""

from django.http import HttpRequest

from combat import models
from combat.autopilot.trial.visitor import visitor_at
from combat.live.credentials import COOKIE_PREFIX, cookie_name
from combat.table.storage.snapshot import Table

SECONDS = 2 * 24 * 60 * 60  # a trial is cleared away a day after its last command
MOST_TRIALS_HELD = 5
MOST_SEATS_HELD = 40
MOST_DROPPED_AT_ONCE = 15  # nginx also limits an answer's headers, to 4 kB


def lifetime(table: Table) -> int | None:
    return SECONDS if visitor_at(table) else None


def spare_cookies(request: HttpRequest) -> list[str]:
    """The names of those to drop as a new trial opens. A campaign's is never among them."""
    held = [
        name.removeprefix(COOKIE_PREFIX)
        for name in request.COOKIES
        if name.startswith(COOKIE_PREFIX) and name.isascii() and name.isidentifier()
    ][:200]
    rows = models.Campaign.objects.filter(id__in=held).order_by("-created")
    is_trial = dict(rows.values_list("id", "trial_seat"))
    spare = [campaign for campaign in is_trial if is_trial[campaign]][MOST_TRIALS_HELD - 1 :]
    # Cookies ignore ports, so an unknown one may be another server's. It goes only to make room.
    unknown = [campaign for campaign in held if campaign not in is_trial]
    spare += unknown[: max(0, len(held) - len(spare) + 1 - MOST_SEATS_HELD)]
    return [cookie_name(campaign) for campaign in spare[:MOST_DROPPED_AT_ONCE]]
