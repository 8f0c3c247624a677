"""Taking in a scene's next picture. No scene has it until the GM has seen what it would move."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from combat.rules.refusal import Malformed
from combat.table import limits
from combat.table.library import pictures
from combat.table.library.picture_decoding import FIELD, MOST_BYTES, read_picture
from combat.table.seats.seating import require_gm
from combat.table.storage.snapshot import Seat, Table
from combat.web.access import seated


@seated
@require_POST
def next_picture(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    """Answers with the query of the `scene-picture` dialog."""
    require_gm(table, seat)
    limits.UPLOADS.spend(table.id)
    if not (files := request.FILES.getlist(FIELD)):
        raise Malformed("Choose a picture first.", FIELD)
    kept = pictures.keep_pixels(table.id, read_picture(files[0].read(MOST_BYTES + 1)))
    return JsonResponse({"picture": kept.slug, "shape": kept.height / kept.width})
