"""What every page goes through: refusals become sentences, and a table needs a seat."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from combat.live import credentials
from combat.live.database_thread import guarded
from combat.rules.refusal import Refusal
from combat.table import limits
from combat.table.errors import NoSeat
from combat.table.seats import tokens
from combat.table.storage import store
from combat.table.storage.snapshot import Seat, Table
from combat.web.errors import refuse

View = Callable[..., HttpResponse]
COOKIE_SECONDS = 400 * 24 * 60 * 60  # the longest that browsers allow; each visit renews it
# A package that makes short-lived campaigns says here how many seconds their cookies last.
cookie_lifetimes: list[Callable[[Table], int | None]] = []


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
    """The view is called with the table as it is now, and this browser's seat at it."""

    @page
    @wraps(view)
    def answer(
        request: HttpRequest, campaign: str = "", watch: str = "", **route: Any
    ) -> HttpResponse:
        if watch:
            return view(request, *tokens.watch(watch), **route)
        if not (token := token_for(request, campaign)):
            raise NoSeat(
                "This browser has no seat at that table. Open the invite and pick your name, "
                "or use your seat's own link."
            )
        return view(request, *tokens.sit(token, campaign), **route)

    return answer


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
    home = store.current(table.home) if table.is_encounter else table
    seconds = min([COOKIE_SECONDS, *filter(None, (of(home) for of in cookie_lifetimes))])
    name, token = credentials.cookie_name(table.id), tokens.seat_token(table, seat)
    return set_cookie(response, name, token, seconds)
