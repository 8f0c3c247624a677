"""Uploading and serving pictures."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_safe

from combat import models
from combat.rules.refusal import Malformed
from combat.table import pictures
from combat.table.snapshot import Seat, Table
from combat.web.guards import seated

_A_YEAR = 365 * 24 * 60 * 60


def uploaded(request: HttpRequest) -> bytes:
    """The file in a form's `picture` field, read only as far as shows that it is too large."""
    for file in request.FILES.getlist(pictures.FIELD):
        raw: bytes = file.read(pictures.MOST_BYTES + 1)
        return raw
    raise Malformed("Choose a picture first.", pictures.FIELD)


@seated
@require_safe
def _picture(request: HttpRequest, table: Table, seat: Seat, slug: str) -> HttpResponse:
    found = models.Picture.objects.filter(campaign=table.id[:10], slug=slug).first()
    if found is None:
        raise Http404
    return HttpResponse(bytes(found.webp), content_type="image/webp")


def picture(request: HttpRequest, campaign: str, slug: str) -> HttpResponse:
    """A slug never changes its picture, so this one answer may be kept, by the browser alone."""
    response = _picture(request, campaign=campaign, slug=slug)
    if response.status_code == 200:
        response["Cache-Control"] = f"private, max-age={_A_YEAR}, immutable"
        del response["Expires"]
    return response


urlpatterns = [path("picture/<slug:slug>", picture)]
