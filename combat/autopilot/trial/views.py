"""Try it now: opening a trial table, and what its visitor can do that a player cannot."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from combat.autopilot.trial import tables
from combat.autopilot.trial.cookies import spare_cookies
from combat.table.seats import absence
from combat.table.storage.snapshot import Seat, Table
from combat.web import links
from combat.web.access import admit_new_campaign, keep_seat, page, seated
from combat.web.errors import is_htmx


@page
@require_POST
def begin(request: HttpRequest) -> HttpResponse:
    admit_new_campaign(request)
    table, visitor = tables.open_trial(request.POST.get("rules"))
    go_to = HttpResponseClientRedirect if is_htmx(request) else redirect
    response = go_to(f"/t/{table.id}/")
    for name in spare_cookies(request):
        response.delete_cookie(name, samesite="Lax")
    return keep_seat(response, table, visitor)


@seated
@require_POST
def change_seat(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    other = tables.other_seat(table, seat)
    absence.note_seen(table.id, other.seat, table.version)  # the same person has seen it all
    return keep_seat(HttpResponseClientRefresh(), table, other)


@seated
@require_safe
def invite(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    if not seat.is_gm:
        tables.other_seat(table, seat)  # refuses anyone but the visitor
    context = {"dialog": "friend", "invite": links.invite_link(request, table)}
    return render(request, "autopilot/friend.html", context)
