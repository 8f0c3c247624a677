"""The web manifest, with which a seat goes on a phone's home screen."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from combat.table.storage.snapshot import Seat, Table
from combat.web.access import seated
from combat.web.links import seat_path

_FELT = "#1c3a2d"


def _start(request: HttpRequest, table: Table, seat: Seat) -> str:
    """The seat's own link, since a home-screen app on iOS does not share the browser's cookies."""
    # On Android it does share them, and installing sends this address to the browser's maker.
    if _is_android(request) and seat.role != "spectator":
        return reverse("table:page", args=[table.id])
    return seat_path(table, seat)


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
        "id": reverse("table:page", args=[table.id]) + f"?{seat.seat}",
        "name": table.name,
        "start_url": _start(request, table, seat),
        "scope": reverse("front"),
        "display": "standalone",
        "background_color": _FELT,
        "theme_color": _FELT,
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")
