"""Downloads and uploads."""

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from combat.exchange.text import TooLarge

JSON = "application/json"
_FORM_ALLOWANCE = 10_000  # for what a form wraps round its file


def download(content: bytes | str, content_type: str, title: str, ending: str) -> HttpResponse:
    name = f"{slugify(title, allow_unicode=True) or 'phudge'}.{ending}"
    disposition = content_disposition_header(as_attachment=True, filename=name) or ""
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


def stated_length(request: HttpRequest) -> int:
    """0 if the request states none."""
    stated = request.headers.get("Content-Length", "")
    return int(stated[:16]) if stated.isdecimal() else 0


def refuse_if_longer(request: HttpRequest, what: str, largest: int) -> None:
    """By the length that the request states, before any of it is read."""
    if stated_length(request) > largest + _FORM_ALLOWANCE:
        raise TooLarge(what, largest)


def uploaded(request: HttpRequest) -> "UploadedFile[bytes] | None":
    return request.FILES.get("file")
