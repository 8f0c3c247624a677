"""The table's own page, and what it asks for over HTTP."""

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from combat.live import frames, observers, pages, presence
from combat.rules.commands.chat import Say
from combat.rules.engine import runner
from combat.rules.engine.command import Preview
from combat.rules.refusal import Malformed, Refusal
from combat.screens.games import SCREENS
from combat.screens.payload import command as payload
from combat.screens.shared.dialogs.catch_up import CatchUpOffer
from combat.screens.templating import macros, table_url
from combat.table.commands.envelope import open_envelope, read_json
from combat.table.seats import absence, tokens
from combat.table.storage.snapshot import Seat, Table
from combat.web import catching_up
from combat.web.access import keep_seat, seated
from combat.web.sending import send


def whole_number(request: HttpRequest, name: str, default: int) -> int:
    written = request.GET.get(name, "")
    if written and not (written.isascii() and written.isdecimal() and len(written) < 19):
        raise Malformed(f"“{name}” must be a whole number.", name)
    return int(written or default)


def _routes_for_scripts(table: Table) -> dict[str, str]:
    """For static/js/routes.js. A dialog's address is that of "dialog", and then its name."""
    names = ("command", "handout", "journal-save", "missed", "pin-picture", "poll", "push")
    dialogs = table_url("dialog", "name").removesuffix("name")
    socket = f"/ws/campaigns/{table.id}" + (f"/scene/{table.building}" if table.building else "")
    routes = {name: table_url(name) for name in names} | {"dialog": dialogs, "socket": socket}
    return routes | ({"table": reverse("table:page", args=[table.id])} if table.building else {})


@seated
@require_safe
def table_page(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    context = {
        "catch_up": catching_up.offer(request, table, seat),
        "building": table.building,
        "watch": tokens.seat_token(table, seat) if seat.role == "spectator" else "",
        "game": table.game,
        "table": table.seen_by(seat),
        "seat": seat,
        "gm_tools": SCREENS[table.game.key].menus.gm_tools,
        "say": payload(Say),
        "routes": _routes_for_scripts(table),
        "screen": pages.whole_page(table, seat),
    }
    return keep_seat(render(request, "table/page.html", context), table, seat)


@seated
@require_safe
def poll(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    """For a browser whose socket cannot get through."""
    here = async_to_sync(presence.update)(table.id, [presence.device(seat.seat, "polling")])
    shown = whole_number(request, "version", -1)
    seen = whole_number(request, "seen", shown)  # this answer may never arrive
    if catching_up.can_miss(table, seat) and seen <= table.version:
        absence.note_seen(table.id, seat.seat, seen)
    observers.notify_from_thread(table.real)
    is_shown = shown == table.version
    frame = frames.heartbeat(table.version) if is_shown else frames.snapshot(table, seat)
    return HttpResponse(frame + frames.presence(here))


@seated
@require_safe
def missed(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    """The offer to catch up, or nothing, for a page whose connection has come back."""
    since = whole_number(request, "since", table.version)
    is_owed = catching_up.can_miss(table, seat) and absence.has_missed(table, seat, since)
    return HttpResponse(CatchUpOffer(since).__html__() if is_owed else "")


@seated
@require_POST
def command(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    """The same answer as the socket gives."""
    data = read_json(request.body)
    try:
        send(table, seat, open_envelope(data))
    except Refusal as refusal:
        return HttpResponse(frames.answer(data.get("key"), refusal))
    return HttpResponse(frames.answer(data.get("key")))


@seated
@require_POST
def preview(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    """The odds of a form as it is filled in so far, or why it would be refused."""
    foretold, problem = Preview(), ""
    try:
        wanted = runner.parse(table.game, read_json(request.body))
        foretold = runner.preview(table.game, table.state, wanted, seat)
    except Refusal as refusal:
        problem = refusal.reason
    return HttpResponse(macros("components/odds.html").preview(foretold, problem))


@seated
@require_safe
def earlier(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    before = whole_number(request, "before", table.version + 1)
    return HttpResponse(pages.log_page(table, seat, before).__html__())
