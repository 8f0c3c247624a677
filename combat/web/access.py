"""What every page goes through: refusals become sentences, and a table needs a seat."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from combat.live import credentials
from combat.live.builder_consumer import LEAVE
from combat.live.database_thread import guarded
from combat.rules.refusal import Refusal
from combat.table import limits
from combat.table.errors import NoSeat
from combat.table.seats import tokens
from combat.table.storage.snapshot import Seat, Table
from combat.web.errors import refuse

View = Callable[..., HttpResponse]
COOKIE_SECONDS = 400 * 24 * 60 * 60  # the longest that browsers allow; each visit renews it
# A package that makes short-lived campaigns says here how many seconds their cookies last.
cookie_lifetimes: list[Callable[[Table], int | None]] = []
# Even from the scene builder, these routes get the table as the players have it.
_ABOUT_THE_CAMPAIGN = {
    *("forecast", "forecast-dialog", "autopilot-dialog", "change-seat", "invite-friend"),
    *("export", "delete", "history", "recap", "manage", "manifest", "delete-picture"),
    *("export-ruleset", "preview-ruleset", "import-ruleset"),
}


def page(view: View) -> View:
    @never_cache
    @wraps(view)
    def answer(request: HttpRequest, **route: Any) -> HttpResponse:
        try:
            return guarded(lambda: view(request, **route))
        except Refusal as refusal:
            return refuse(request, refusal)

    return answer


def seated(view: View) -> View:
    """The view is called with the table as it is now, and this browser's seat at it.

    In the scene builder that is `Table.builder`'s table, and the seat is a GM's.
    """

    @page
    @wraps(view)
    def answer(
        request: HttpRequest, campaign: str = "", watch: str = "", scene: str = "", **route: Any
    ) -> HttpResponse:
        if watch:
            return view(request, *tokens.watch(watch), **route)
        if not (token := token_for(request, campaign)):
            raise NoSeat(
                "This browser has no seat at that table. Open the invite and pick your name, "
                "or use your seat's own link."
            )
        table, seat = tokens.sit(token, campaign)
        if not scene:
            return view(request, table, seat, **route)
        if not seat.is_gm:
            raise Http404  # before the scene is looked for, so that any id gets the same answer
        name = request.resolver_match.url_name if request.resolver_match else None
        subject = table if name in _ABOUT_THE_CAMPAIGN else table.builder(scene)
        return view(request, subject, seat, **route) if subject else _leave_builder(table, name)

    return answer


def _leave_builder(table: Table, route: str | None) -> HttpResponse:
    if route == "page":
        return redirect("table:page", table.id)
    if route == "poll":
        return HttpResponse(LEAVE)
    raise Refusal("This scene has been shown or deleted. Go back to the table.")


def admit_new_campaign(request: HttpRequest) -> None:
    host_key = request.headers.get("Phudge-Host-Key") or request.POST.get("host_key", "")
    limits.admit_new_campaign(request.META.get("REMOTE_ADDR", ""), host_key)


def token_for(request: HttpRequest, campaign: str) -> str:
    return request.COOKIES.get(credentials.cookie_name(campaign), "")


def seat_held(request: HttpRequest, table: Table) -> Seat | None:
    try:
        return tokens.seat_at(table, token_for(request, table.id))
    except NoSeat:
        return None


def set_cookie(
    response: HttpResponse, name: str, value: str, seconds: int = COOKIE_SECONDS
) -> HttpResponse:
    secure = settings.CSRF_COOKIE_SECURE
    response.set_cookie(name, value, seconds, secure=secure, httponly=True, samesite="Lax")
    return response


def keep_seat(response: HttpResponse, table: Table, seat: Seat) -> HttpResponse:
    if seat.role == "spectator":  # its link needs no cookie, so it can share the GM's browser
        return response
    seconds = min([COOKIE_SECONDS, *filter(None, (of(table) for of in cookie_lifetimes))])
    name, token = credentials.cookie_name(table.id), tokens.seat_token(table, seat)
    return set_cookie(response, name, token, seconds)
