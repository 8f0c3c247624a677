"""A small copy of a picture, for the GM's lists."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from combat.table.library import thumbnails
from combat.table.seats.seating import require_gm
from combat.table.storage.snapshot import Seat, Table
from combat.web.access import seated
from combat.web.ready_made_pictures import ready_made_picture

_A_YEAR = 365 * 24 * 60 * 60


@seated
@require_safe
def _thumbnail(request: HttpRequest, table: Table, seat: Seat, slug: str) -> HttpResponse:
    require_gm(table, seat)
    if not (webp := thumbnails.thumbnail(table.id, slug)):
        return ready_made_picture(slug)
    return HttpResponse(webp, content_type="image/webp")


def thumbnail(request: HttpRequest, **route: str) -> HttpResponse:
    """A slug never changes its picture, so the browser may keep the answer."""
    response = _thumbnail(request, **route)
    if response.status_code == 200:
        response["Cache-Control"] = f"private, max-age={_A_YEAR}, immutable"
        del response["Expires"]
    return response
