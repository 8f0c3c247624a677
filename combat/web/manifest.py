"""The web manifest, with which a seat goes on a phone's home screen."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from combat.table.seats import tokens
from combat.table.storage.snapshot import Seat, Table
from combat.web.access import seated

_FELT = "#1c3a2d"


def _start(request: HttpRequest, table: Table, seat: Seat) -> str:
    """The seat's own link, since a home-screen app on iOS does not share the browser's cookies."""
    token = tokens.seat_token(table, seat)
    if seat.role == "spectator":
        return f"/watch/{token}/"
    # On Android it does share them, and installing sends this address to the browser's maker.
    return f"/t/{table.home}/" if _is_android(request) else f"/seat/{token}"


def _is_android(request: HttpRequest) -> bool:
    return "Android" in request.headers.get("User-Agent", "")


@seated
@require_safe
def manifest(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    icons = [
        {
            "src": static(f"icons/{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    described = {
        "id": f"/t/{table.home}/?{seat.seat}",
        "name": table.name,
        "start_url": _start(request, table, seat),
        "scope": "/",
        "display": "standalone",
        "background_color": _FELT,
        "theme_color": _FELT,
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")
