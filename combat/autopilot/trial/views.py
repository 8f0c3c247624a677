"""Try it now: opening a trial table, and what its visitor can do that a player cannot."""

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from combat.autopilot.strategies.games import trial_of
from combat.autopilot.strategies.strategy import Trial
from combat.autopilot.trial import tables
from combat.autopilot.trial.cookies import spare_cookies
from combat.rules.engine.game import AnyGame
from combat.rules.games import GAMES
from combat.screens.dialog import Dialog
from combat.screens.shared.links import Link
from combat.table.seats import absence
from combat.table.storage.snapshot import Seat, Table
from combat.web import links
from combat.web.access import admit_new_campaign, keep_seat, page, seated
from combat.web.errors import is_htmx


class Tiles(Dialog):
    """On the front page. It holds the browser's own token, so it is drawn afresh."""

    template = "autopilot/trial_tiles.html"
    trials: list[tuple[AnyGame, Trial]]
    csrf_token: str


class InviteFriend(Dialog):
    template = "autopilot/dialogs/friend.html"
    link: Link


def tiles(request: HttpRequest) -> Tiles:
    trials = [(game, trial) for game in GAMES.values() if (trial := trial_of(game))]
    return Tiles(trials, get_token(request))


@page
@require_POST
def begin(request: HttpRequest) -> HttpResponse:
    admit_new_campaign(request)
    table, visitor = tables.open_trial(request.POST.get("rules"))
    go_to = HttpResponseClientRedirect if is_htmx(request) else redirect
    response = go_to(reverse("table:page", args=[table.id]))
    for name in spare_cookies(request):
        response.delete_cookie(name, samesite="Lax")
    return keep_seat(response, table, visitor)


@seated
@require_POST
def change_seat(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    other = tables.other_seat(table, seat)
    absence.note_seen(table.id, other.seat, table.version)  # the same person has seen it all
    return keep_seat(HttpResponseClientRefresh(), table, other)


def invite(request: HttpRequest, table: Table, seat: Seat) -> InviteFriend:
    if not seat.is_gm:
        tables.other_seat(table, seat)  # refuses anyone but the visitor
    return InviteFriend(links.invite_link(request, table))
