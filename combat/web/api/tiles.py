"""The shown scene's picture, for scripts. For now it is one tile."""

from contextlib import suppress
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from ninja import Router

from combat import models
from combat.live import credentials
from combat.table.errors import NoSeat
from combat.table.library import pictures
from combat.table.seats import tokens
from combat.table.storage.snapshot import Seat, Table
from combat.web.ready_made_pictures import ready_made_picture

router = Router()


def tiles_of(table: Table) -> list[dict[str, Any]]:
    scene = table.state.scene
    if scene is None or not scene.picture:
        return []
    url = reverse("api:read_tile", kwargs={"tile": scene.picture})
    return [{"url": url, "x": 0, "y": 0, "width": scene.width, "height": scene.height}]


def _seats_held(request: HttpRequest) -> list[tuple[Table, Seat]]:
    """By the bearer token, or else by a browser's cookies."""
    if token := credentials.bearer(request.headers.get("Authorization", "")):
        return [tokens.sit(token)]
    held = []
    for name, token in request.COOKIES.items():
        if name.startswith(credentials.COOKIE_PREFIX):
            with suppress(NoSeat):
                held.append(tokens.sit(token))
    if not held:
        raise NoSeat("Send a seat's token in the header “Authorization: Bearer”.")
    return held


@router.get("/tiles/{slug:tile}", openapi_extra={"security": [{"seat": []}]})
def read_tile(request: HttpRequest, tile: str) -> HttpResponse:
    """The picture at a `url` in the view's `scene.tiles`."""
    allowed = [t.id for t, seat in _seats_held(request) if pictures.may_fetch(t, seat, tile)]
    if not allowed:
        raise Http404
    found = models.Picture.objects.filter(campaign__in=allowed, slug=tile).first()
    response = (
        HttpResponse(bytes(found.webp), content_type="image/webp")
        if found
        else ready_made_picture(tile)
    )
    response["Cache-Control"] = "private, no-store"
    return response
