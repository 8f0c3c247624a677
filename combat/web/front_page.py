"""The front page: opening a campaign, and those that this browser already sits at."""

from collections.abc import Callable
from contextlib import suppress

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from combat.live.credentials import COOKIE_PREFIX
from combat.rules.games import GAMES
from combat.rules.refusal import Refusal
from combat.screens.fragment import Partial
from combat.table.errors import NoSeat
from combat.table.seats import seating, tokens
from combat.table.storage.snapshot import Seat, Table
from combat.web.access import admit_new_campaign, keep_seat, page
from combat.web.errors import status_of
from combat.web.rules_page import show_rules

# A package that builds on the table adds its own panel to the front page here.
extensions: list[Callable[[HttpRequest], Partial]] = []


def _own_tables(request: HttpRequest) -> list[tuple[Table, Seat]]:
    tables = []
    for name, token in request.COOKIES.items():
        if name.startswith(COOKIE_PREFIX):
            with suppress(NoSeat):
                tables.append(tokens.sit(token, name.removeprefix(COOKIE_PREFIX)))
    return sorted(tables, key=lambda pair: pair[0].name.casefold())


@page
@require_http_methods(["GET", "HEAD", "POST"])
def front(request: HttpRequest) -> HttpResponse:
    problem = None
    if request.method == "POST":
        try:
            admit_new_campaign(request)
            rules = request.POST.get("rules")
            start = request.POST.get(f"{rules}-starting-set", "")
            table, gm = seating.open_campaign(request.POST.get("name", ""), rules, start)
            address = reverse("table:page", args=[table.id])
            return keep_seat(redirect(f"{address}#invite"), table, gm)
        except Refusal as refusal:
            problem = refusal
    context = {
        "games": GAMES,
        "tables": _own_tables(request),
        "panels": [extend(request) for extend in extensions],
        "problem": problem,
        "typed": request.POST,
    }
    return render(
        request, "pages/front.html", context, status=status_of(problem) if problem else 200
    )


@require_safe
def rules(request: HttpRequest, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    return show_rules(request, GAMES[game])
