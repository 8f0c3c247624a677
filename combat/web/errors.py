"""Refusals and failures, as a page for a person or as JSON for a program."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from combat.rules.refusal import Forbidden, Malformed, Refusal
from combat.table.errors import NoSeat, NotSaved
from combat.table.limits import TooOften

_STATUS = (
    (NoSeat, 401),
    (TooOften, 429),
    (Forbidden, 403),
    (Malformed, 400),
    (NotSaved, 503),
    (Refusal, 409),
)


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))  # django-htmx's middleware sets it


def status_of(refusal: Refusal) -> int:
    return next(status for kind, status in _STATUS if isinstance(refusal, kind))


def explain(request: HttpRequest, status: int, sentence: str, field: str = "") -> HttpResponse:
    if request.path.startswith("/api/"):
        body = {"ok": False, "error": sentence} | ({"field": field} if field else {})
        return JsonResponse(body, status=status)
    if is_htmx(request):
        return HttpResponse(sentence, status=status, content_type="text/plain; charset=utf-8")
    return render(request, "pages/error.html", {"sentence": sentence}, status=status)


def refuse(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return explain(request, status_of(refusal), refusal.reason, refusal.field)


def explaining_methods(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Ninja answers a wrong method in plain text, before any handler of ours is asked."""

    @wraps(view)
    def answer(request: HttpRequest, **route: Any) -> HttpResponse:
        response = view(request, **route)
        if response.status_code == 405:
            allowed = response["Allow"]
            response = explain(request, 405, f"This address takes only {allowed}.")
            response["Allow"] = allowed
        return response

    return answer


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):  # too much text beside an upload
        most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1_000_000
        return explain(request, 413, f"That is too large: the most is {most} MB, apart from files.")
    return explain(request, 400, "The server could not read that request. It may be too large.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return explain(request, 403, "That is not open to you.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return explain(request, 404, "There is nothing at this address. Is the link whole?")


def server_error(request: HttpRequest) -> HttpResponse:
    return explain(request, 500, "The server failed on that. Its own log says why.")


def csrf_failed(request: HttpRequest, reason: str = "") -> HttpResponse:
    return explain(
        request,
        403,
        "That form could not be checked. Allow cookies for this site, go back, reload and try "
        "again. Behind a tunnel or proxy, the host has to start the server with --public-url.",
    )
