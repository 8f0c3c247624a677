"""Taking a seat. A plain visit changes nothing, so a chat app's link preview takes none."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from combat.live.broadcast import announce
from combat.rules.engine.viewer import PUBLIC
from combat.rules.refusal import Refusal
from combat.screens.games import SCREENS
from combat.screens.shared.join_page import join_page
from combat.table.commands import submission
from combat.table.commands.envelope import Envelope
from combat.table.seats import rejoin_requests, seating, tokens
from combat.table.storage.snapshot import Seat, Table
from combat.web.access import keep_seat, page, seat_held, set_cookie
from combat.web.errors import is_htmx, status_of

KNOCK_COOKIE = "phudge_knock"
page_with_form = require_http_methods(["GET", "HEAD", "POST"])


def _page_of(table: Table) -> str:
    return reverse("table:page", args=[table.id])


def _first_character(table: Table, seat: Seat, choice: str) -> str:
    """Give the new seat the character that it picked. Returns the dialog to open on arrival."""
    how, _, which = choice.partition(":")
    picks = {"ready": {"do": "add", "ready_made": which}, "claim": {"do": "claim", "who": which}}
    if how not in picks:
        return f"#{which}" if how == "dialog" and which.isalpha() else ""
    # If someone else was quicker, the table offers the choice again.
    with suppress(Refusal):
        token = tokens.seat_token(table, seat)
        announce(submission.submit(table.id, token, Envelope(picks[how])).change)
    return ""


@page
@page_with_form
def join(request: HttpRequest, invite: str) -> HttpResponse:
    table, problem = tokens.invited(invite), None
    held = seat_held(request, table)
    if request.method == "POST":
        if held:
            return redirect(_page_of(table))
        try:
            change, seat = seating.add_player(table.id, request.POST.get("name", ""))
        except Refusal as refusal:
            problem = refusal
        else:
            announce(change)
            dialog = _first_character(table, seat, request.POST.get("character", ""))
            return keep_seat(redirect(_page_of(table) + dialog), table, seat)
    shown = join_page(table.seen_by(PUBLIC), SCREENS[table.game.key].menus)
    context = {
        "this": shown,
        "game": table.game,
        "invite": invite,
        "held": held,
        "problem": problem,
        "typed": request.POST,
    }
    return render(request, shown.template, context, status=status_of(problem) if problem else 200)


@page
@require_POST
def knock(request: HttpRequest, invite: str) -> HttpResponse:
    table = tokens.invited(invite)
    earlier = request.COOKIES.get(KNOCK_COOKIE, "")
    change, secret = rejoin_requests.knock(table.id, request.POST.get("seat", ""), earlier)
    announce(change)
    return set_cookie(redirect("wait-to-rejoin", invite), KNOCK_COOKIE, secret)


@page
@require_safe
def wait(request: HttpRequest, invite: str) -> HttpResponse:
    table = tokens.invited(invite)
    waiting = rejoin_requests.find(table.id, request.COOKIES.get(KNOCK_COOKIE, ""))
    is_polling = is_htmx(request)
    if waiting and waiting.admitted:
        response = (HttpResponseClientRedirect if is_polling else redirect)(_page_of(table))
        seat = table.seats[waiting.seat.slug]
        waiting.delete()
        return keep_seat(response, table, seat)
    if is_polling:
        return HttpResponse(status=204) if waiting else HttpResponseClientRefresh()
    context = {"game": table.game, "name": table.name, "knock": waiting, "invite": invite}
    return render(request, "pages/wait.html", context)


@page
@page_with_form
def take_seat(request: HttpRequest, token: str) -> HttpResponse:
    table, seat = tokens.sit(token)
    if seat.role == "spectator":
        return redirect("watch:page", token)
    held = seat_held(request, table)
    if request.method == "POST" or held == seat:
        return keep_seat(redirect(_page_of(table)), table, seat)
    context = {"game": table.game, "campaign": table.id, "name": table.name}
    context |= {"seat": seat, "held": held}
    return render(request, "pages/seat.html", context)
