"""Serving the drawings of a game's ready-made scenes."""

from django.http import Http404, HttpResponse

from combat.table.library.ready_made_pictures import ready_made_pictures

# Opened as a page of its own, an SVG could otherwise run script as this site.
_POLICY = "default-src 'none'; frame-ancestors 'none'; sandbox"


def ready_made_picture(slug: str) -> HttpResponse:
    svg = ready_made_pictures().get(slug)
    if svg is None:
        raise Http404
    headers = {"Content-Security-Policy": _POLICY}
    return HttpResponse(svg, content_type="image/svg+xml", headers=headers)
