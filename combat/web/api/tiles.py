"""The shown scene's picture, for scripts."""

from contextlib import suppress
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from ninja import Router

from combat.live import credentials
from combat.rules.scenes import tiles as rules
from combat.table.errors import NoSeat
from combat.table.library import tiles
from combat.table.seats import tokens
from combat.table.storage.snapshot import Seat, Table

router = Router()


def tiles_of(table: Table) -> list[dict[str, Any]]:
    scene = table.state.scene
    found = rules.tiles_of(scene, False, table.game.scale.close) if scene else ()
    return [{"url": t.url, "x": t.x, "y": t.y, "width": t.width, "height": t.height} for t in found]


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
    for table, seat in _seats_held(request):
        if found := tiles.fetch(table, seat, tile):
            headers = {"Cache-Control": "private, no-store"}
            return HttpResponse(found.webp, content_type="image/webp", headers=headers)
    raise Http404
