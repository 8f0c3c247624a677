"""Uploading, serving and deleting pictures."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.views.decorators.http import require_POST, require_safe

from combat.live.broadcast import announce
from combat.rules.engine.fields import read
from combat.rules.refusal import Malformed, Refusal
from combat.rules.scenes.rescaling import LayMat, in_proportion
from combat.table import limits
from combat.table.commands.envelope import Envelope
from combat.table.library import pictures, tiles
from combat.table.library.picture_decoding import FIELD, MOST_BYTES, read_illustration, read_picture
from combat.table.library.pinned_note import Pin
from combat.table.seats import seating
from combat.table.seats.seating import require_gm
from combat.table.storage.snapshot import Seat, Table
from combat.web.access import seated
from combat.web.errors import status_of
from combat.web.sending import send

_A_YEAR = 365 * 24 * 60 * 60


class _FinalPicture(HttpResponse):
    pass


def uploaded(request: HttpRequest, table: Table) -> bytes:
    """The file in a form's `picture` field, read only as far as shows that it is too large."""
    limits.UPLOADS.spend(table.id)
    for file in request.FILES.getlist(FIELD):
        raw: bytes = file.read(MOST_BYTES + 1)
        return raw
    raise Malformed("Choose a picture first.", FIELD)


@seated
@require_safe
def _picture(request: HttpRequest, table: Table, seat: Seat, slug: str) -> HttpResponse:
    if not (found := tiles.fetch(table, seat, slug)):
        raise Http404
    kind = _FinalPicture if found.is_final else HttpResponse
    return kind(found.webp, content_type="image/webp")


def picture(request: HttpRequest, **route: str) -> HttpResponse:
    """A picture or a tile. Only the browser may keep one, and only if it cannot change."""
    response = _picture(request, **route)
    if isinstance(response, _FinalPicture):
        response["Cache-Control"] = f"private, max-age={_A_YEAR}, immutable"
        del response["Expires"]
    return response


def _lay_picture(request: HttpRequest, table: Table, seat: Seat) -> None:
    wanted = read(LayMat, {"width": request.POST.get("width") or None})
    mat = table.state.scene
    width = wanted.width or (mat.width if mat else table.game.scale.mat_size[0])
    pixels = read_picture(uploaded(request, table))
    width, height = in_proportion(
        width, width * pixels.height / pixels.width, table.game.scale.units
    )
    kept = pictures.keep_pixels(table.id, pixels)
    command = {"do": LayMat.do, "picture": kept.slug, "width": width, "height": height}
    send(table, seat, Envelope(command))


@seated
@require_POST
def mat_picture(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    """Lay a picture as the mat. A refusal names its field, so that it can be shown beside it."""
    require_gm(table, seat)
    try:
        _lay_picture(request, table, seat)
    except Refusal as refusal:
        problem = {"reason": refusal.reason, "field": refusal.field}
        return JsonResponse(problem, status=status_of(refusal))
    return HttpResponse(status=204)


@seated
@require_POST
def next_picture(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    """Only keeps it. The `scene-picture` dialog then says what it would move, and asks."""
    require_gm(table, seat)
    kept = pictures.keep_pixels(table.id, read_picture(uploaded(request, table)))
    return JsonResponse({"picture": kept.slug, "shape": kept.height / kept.width})


@seated
@require_POST
def pin_picture(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    """Pin a picture, and the note's text if it comes too, in one step."""
    require_gm(table, seat)
    text = read(Pin, {"text": request.POST.get("text")}).text
    kept = pictures.keep_pixels(table.id, read_illustration(uploaded(request, table)))
    pin = Envelope({"do": Pin.do, "text": text, "picture": kept.slug})
    send(table, seat, pin)
    return HttpResponse(status=204)


@seated
@require_POST
def delete_picture(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    require_gm(table, seat)
    slug = request.POST.get(FIELD, "")
    announce(seating.amend(table.id, lambda _: pictures.delete_picture(table.id, slug)))
    return HttpResponse(status=204)


urlpatterns = [
    path("picture/<slug:slug>", picture, name="picture"),
    path("mat/picture", mat_picture, name="mat-picture"),
    path("next-picture", next_picture, name="next-picture"),
    path("pin-picture", pin_picture, name="pin-picture"),
    path("delete-picture", delete_picture, name="delete-picture"),
]
