"""The shown scene's picture, for scripts."""

from contextlib import suppress

from django.http import Http404, HttpRequest, HttpResponse
from ninja import Router

from combat.live import credentials
from combat.table.errors import NoSeat
from combat.table.library import tiles
from combat.table.seats import tokens
from combat.table.storage.snapshot import Seat, Table

router = Router()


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
    found = [one for table, seat in _seats_held(request) if (one := tiles.fetch(table, seat, tile))]
    if not found:
        raise Http404
    # Two of a browser's tables may show the same ready-made picture, each under its own fog.
    webp = max(found, key=lambda one: one.is_final).webp
    headers = {"Cache-Control": "private, no-store"}
    return HttpResponse(webp, content_type="image/webp", headers=headers)
