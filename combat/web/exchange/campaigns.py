"""Exporting, importing and deleting a campaign."""

import math
from collections.abc import Callable

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from combat.exchange.campaign import deleting, exporting, importing, progress
from combat.exchange.campaign.shape import LARGEST_FILE
from combat.live import broadcast, credentials, frames
from combat.rules.engine.fields import fold
from combat.rules.refusal import Malformed, Refusal
from combat.table.seats.seating import require_gm
from combat.table.storage.snapshot import Seat, Table
from combat.web import dialogs
from combat.web.access import admit_new_campaign, keep_seat, page, seated
from combat.web.errors import is_htmx, status_of
from combat.web.exchange import files


def campaign_file(table: Table, seat: Seat) -> HttpResponse:
    title = f"{table.name} {timezone.now():%Y-%m-%d}"
    return files.download(exporting.export(table, seat), files.JSON, title, "campaign.json")


@seated
@require_safe
def export(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    return campaign_file(table, seat)


def take_in(
    request: HttpRequest, read: Callable[[], bytes], watched: progress.Progress | None = None
) -> tuple[Table, Seat]:
    files.refuse_if_longer(request, "a campaign file", LARGEST_FILE)
    admit_new_campaign(request)
    return importing.import_campaign(read, _draw, files.stated_length(request) or math.inf, watched)


def _draw(table: Table) -> None:
    """Every seat's page, and each character's dialog as whoever controls it sees it."""
    for seat in table.seats.values():
        frames.snapshot(table, seat)
        for who, one in table.state.combatants.items():
            if seat.controls(one):
                dialogs.show(_asking_about(who), table, seat, "character")


def _asking_about(who: str) -> HttpRequest:
    request = HttpRequest()
    request.META.update(SERVER_NAME="localhost", SERVER_PORT="80")
    request.GET = QueryDict(f"who={who}")
    return request


@page
@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    problem = None
    if request.method == "POST":
        try:
            if not (file := files.uploaded(request)):
                raise Malformed("Choose a campaign file first.", "file")
            with progress.tracked(request.POST.get("ticket", "")) as watched:
                table, gm = take_in(request, lambda: file.read(LARGEST_FILE + 1), watched)
            go_to = HttpResponseClientRedirect if is_htmx(request) else redirect
            dialog = "#seats" if table.version else "#invite"  # nothing has happened at a ruleset's
            return keep_seat(go_to(reverse("table:page", args=[table.id]) + dialog), table, gm)
        except Refusal as refusal:
            if is_htmx(request):
                raise
            problem = refusal
    status = status_of(problem) if problem else 200
    return render(request, "exchange/import.html", {"problem": problem}, status=status)


@page
@require_safe
def import_progress(request: HttpRequest, ticket: str) -> HttpResponse:
    """Empty while the file is still on its way, or if another process has it."""
    found = progress.of(ticket)
    return JsonResponse({"doing": found.doing, "percent": found.percent} if found else {})


@seated
@require_POST
def delete(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    require_gm(table, seat)
    typed = request.POST.get("name", "")[:200]
    if not typed or fold(typed) != fold(table.name):
        raise Malformed(f"Nothing was deleted. Type the campaign's name, “{table.name}”.", "name")
    # A socket that finds no frame for its seat looks at the table, and is then closed.
    push = frames.Push(type="table.push", version=deleting.close(table.id), frames={})
    async_to_sync(broadcast.send)(table.id, push)
    deleting.erase(table.id)
    go_to = HttpResponseClientRedirect if is_htmx(request) else redirect
    response = go_to(reverse("front"))
    response.delete_cookie(credentials.cookie_name(table.id))
    return response
