"""Making a scene from the page, which then opens it in the builder."""

from pathlib import PurePath
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from combat.rules.engine.fields import LONGEST_NAME, read
from combat.rules.engine.sheet import free_name
from combat.rules.refusal import Malformed, Refusal
from combat.rules.scenes.catalogue import AddScene
from combat.rules.scenes.mat import LONGEST_SIDE, MOST_SCENES, SHORTEST_SIDE
from combat.table import limits
from combat.table.commands.envelope import Envelope
from combat.table.library import pictures
from combat.table.library.picture_decoding import FIELD, MOST_BYTES, read_picture
from combat.table.library.scenes import list_scenes
from combat.table.seats import tokens
from combat.table.seats.seating import require_gm
from combat.table.storage.snapshot import Seat, Table
from combat.web.access import seated
from combat.web.errors import status_of
from combat.web.sending import send


def _size(table: Table, width: int, height: int) -> dict[str, float]:
    """The picture's shape, as long as the game's usual floor. The GM sets the scale later."""
    usual = max(table.game.scale.mat_size) / max(width, height)
    per_pixel = max(usual, SHORTEST_SIDE / min(width, height))
    if max(width, height) * per_pixel > LONGEST_SIDE:
        raise Refusal("That picture is too long and thin for a scene.", FIELD)
    return {"width": round(width * per_pixel, 3), "height": round(height * per_pixel, 3)}


def _from_picture(request: HttpRequest, table: Table) -> dict[str, Any]:
    limits.UPLOADS.spend(table.id)
    for file in request.FILES.getlist(FIELD):
        pixels = read_picture(file.read(MOST_BYTES + 1))
        size = _size(table, pixels.width, pixels.height)
        stem = " ".join(PurePath(file.name or "").stem.replace("_", " ").split())[:LONGEST_NAME]
        return size | {"picture": pictures.keep_pixels(table.id, pixels).slug, "name": stem}
    raise Malformed("Choose a picture first.", FIELD)


def names_taken(table: Table) -> set[str]:
    """It refuses if there is no room for another scene, so call it before a file is read."""
    names = [scene.name for scene in list_scenes(table.real)]
    if len(names) >= MOST_SCENES:
        raise Refusal(f"A campaign holds at most {MOST_SCENES} scenes. Delete some first.")
    return set(names)


def unused_name(name: str, taken: set[str]) -> str:
    return free_name(name, taken) if name in taken else name


def _add(request: HttpRequest, table: Table, seat: Seat) -> str:
    names = names_taken(table)
    typed = read(AddScene, {field: request.POST.get(field, "") for field in ("name", "ready_made")})
    kind, scene = request.POST.get("kind"), tokens.new_id()[:6]
    start = _from_picture(request, table) if kind in {"map", "backdrop"} else {}
    unnamed = start.get("name") or typed.ready_made or "New scene"
    command = start | {
        "do": AddScene.do,
        "id": scene,
        "name": typed.name or unused_name(unnamed, names),
        "ready_made": typed.ready_made,
        "has_floor": kind != "backdrop",
    }
    send(table, seat, Envelope(command))
    return scene


@seated
@require_POST
def new_scene(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    """Answers with the builder's address, or with a refusal and the field that it is about."""
    require_gm(table, seat)
    try:
        scene = _add(request, table, seat)
    except Refusal as refusal:
        problem = {"reason": refusal.reason, "field": refusal.field}
        return JsonResponse(problem, status=status_of(refusal))
    next_step = "#build-scale" if request.POST.get("kind") == "map" else ""
    return JsonResponse({"address": reverse("builder:page", args=[table.id, scene]) + next_step})
