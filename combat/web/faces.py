"""Serving drawn faces. A code says nothing of any table, so anyone may fetch and keep one."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from combat.screens.templating import render


@require_safe
def drawing(request: HttpRequest, face_set: str, code: str) -> HttpResponse:
    return HttpResponse(render("faces/shadow.svg", None), content_type="image/svg+xml")
