"""Serving drawn faces. A code says nothing of any table, so anyone may fetch and keep one."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from combat.rules.engine.faces import SHADOW
from combat.rules.games import GAMES
from combat.screens.face_drawing import FaceDrawing

_A_WEEK = 7 * 24 * 60 * 60


@require_safe
@cache_control(public=True, max_age=_A_WEEK)
def drawing(request: HttpRequest, face_set: str, code: str) -> HttpResponse:
    sets = (game.types.sheet.faces for game in GAMES.values())
    faces = next((one for one in sets if one.key == face_set), None)
    if faces is None:
        raise Http404
    try:
        known = code if code == SHADOW else faces.read(code)
    except ValueError:
        raise Http404 from None
    return HttpResponse(FaceDrawing(face_set, known).__html__(), content_type="image/svg+xml")
