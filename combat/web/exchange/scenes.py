"""Importing a Universal VTT file as a scene, by the API or from the page."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from combat.exchange.universal_vtt import importing
from combat.exchange.universal_vtt.reading import LARGEST_FILE, TOO_LARGE
from combat.rules.engine.fields import read
from combat.rules.refusal import Malformed, Refusal
from combat.rules.scenes.catalogue import AddScene
from combat.table import limits
from combat.table.commands.envelope import Envelope
from combat.table.library import pictures
from combat.table.seats import tokens
from combat.table.seats.seating import require_gm
from combat.table.storage.snapshot import Seat, Table
from combat.web.access import seated
from combat.web.errors import status_of
from combat.web.exchange import files
from combat.web.new_scene import names_taken, unused_name
from combat.web.sending import send


def bring_in(request: HttpRequest, table: Table, seat: Seat) -> tuple[str, int, bool]:
    """The body is the file. Returns the scene's id, the version, and whether it lacks a picture."""
    require_gm(table, seat)
    if files.stated_length(request) > LARGEST_FILE:
        raise Malformed(TOO_LARGE, "file")
    square = importing.square_of(request.GET.get("square", ""), table.game.scale)
    typed = read(AddScene, {"name": request.GET.get("name", "")}).name
    name = unused_name(typed or "Imported map", names_taken(table))
    limits.UPLOADS.spend(table.id)
    found = importing.read_scene(request.read, square, table.game.scale.units)
    scene = tokens.new_id()[:6]
    slug = pictures.keep_pixels(table.id, found.pixels).slug if found.pixels else ""
    try:
        command = found.command | {"id": scene, "name": name, "picture": slug}
        return scene, send(table, seat, Envelope(command)).version, not slug
    except Refusal:
        pictures.delete_picture(table.id, slug)
        raise


@seated
@require_POST
def import_scene(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    """Answers with the builder's address, or with a refusal and the field that it is about."""
    try:
        scene, _, needs_picture = bring_in(request, table, seat)
    except Refusal as refusal:
        problem = {"reason": refusal.reason, "field": refusal.field}
        return JsonResponse(problem, status=status_of(refusal))
    next_step = "#needs-picture" if needs_picture else ""
    return JsonResponse({"address": reverse("builder:page", args=[table.id, scene]) + next_step})
