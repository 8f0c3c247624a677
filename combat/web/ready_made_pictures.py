"""Serving the drawings of a game's ready-made scenes."""

from django.http import Http404, HttpResponse

from combat.table.library.ready_made_pictures import ready_made_pictures


def ready_made_picture(slug: str) -> HttpResponse:
    webp = ready_made_pictures().get(slug)
    if webp is None:
        raise Http404
    return HttpResponse(webp, content_type="image/webp")
