"""Uploading portraits, and serving each only to those who know whose it is."""

from collections.abc import Iterable, Iterator
from functools import wraps
from itertools import chain

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.views.decorators.http import require_POST, require_safe

from combat.rules.commands.chat import Said, Whispered
from combat.rules.commands.faces import SetFace
from combat.rules.engine.faces import SHADOW
from combat.rules.engine.seen import AnySeen
from combat.rules.engine.viewer import PUBLIC
from combat.rules.engine.voice import Voice
from combat.rules.refusal import Forbidden, Malformed
from combat.table import limits
from combat.table.commands.envelope import Envelope
from combat.table.library import portraits
from combat.table.library.picture_decoding import FIELD, MOST_BYTES, read_illustration
from combat.table.seats import tokens
from combat.table.storage import log
from combat.table.storage.snapshot import Seat, Table
from combat.web.access import View, page, seated
from combat.web.sending import send

_A_YEAR = 365 * 24 * 60 * 60


def _kept_by_the_browser(view: View) -> View:
    """A slug never changes its picture."""

    @wraps(view)
    def answer(request: HttpRequest, **route: str) -> HttpResponse:
        response = view(request, **route)
        if response.status_code == 200:
            response["Cache-Control"] = f"private, max-age={_A_YEAR}, immutable"
            del response["Expires"]
        return response

    return answer


def _heard(table: Table, seat: Seat, slug: str) -> Iterator[Voice]:
    """An old line keeps its face, though its speaker has left or has another now."""
    for event in log.mentions(table.id, seat, slug, table.version + 1):
        if isinstance(event, Said | Whispered) and event.voice:
            yield event.voice


def _serve(
    table: Table, slug: str, known: Iterable[AnySeen | Voice], is_gm: bool = False
) -> HttpResponse:
    """A sheet may name one that was dropped to make room, and then its drawing stands in."""
    face = next((one.face for one in known if one.portrait == slug), None)
    if face is None and not is_gm:
        raise Http404
    if webp := portraits.find_portrait(table.id, slug):
        return HttpResponse(webp, content_type="image/webp")
    return redirect("face", table.game.types.sheet.faces.key, face or SHADOW)


@_kept_by_the_browser
@seated
@require_safe
def portrait(request: HttpRequest, table: Table, seat: Seat, slug: str) -> HttpResponse:
    cast = table.perception(seat).combatants.values()
    return _serve(table, slug, chain(cast, _heard(table, seat, slug)), seat.is_gm)


@_kept_by_the_browser
@page
@require_safe
def waiting_portrait(request: HttpRequest, invite: str, slug: str) -> HttpResponse:
    """For the join page, which offers the heroes that nobody plays."""
    table = tokens.invited(invite)
    cast = table.perception(PUBLIC).combatants.values()
    return _serve(table, slug, (one for one in cast if one.is_hero and not one.seat))


@seated
@require_POST
def upload(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    one = seat.find(table.state.combatants, request.POST.get("who", ""))
    if not seat.controls(one):
        raise Forbidden(f"{one.name} is not your character.", "who")
    limits.UPLOADS.spend(f"{table.id}-{seat.seat}")
    if not (files := request.FILES.getlist(FIELD)):
        raise Malformed("Choose a picture first.", FIELD)
    webp = portraits.squared(read_illustration(files[0].read(MOST_BYTES + 1)))
    command = {
        "do": SetFace.do,
        "who": one.id,
        "portrait": portraits.keep_portrait(table.id, seat, webp),
        "whole_group": request.POST.get("whole_group", False),
    }
    send(table, seat, Envelope(command))
    return HttpResponse(status=204)


urlpatterns = [
    path("portrait/<slug:slug>", portrait, name="portrait"),
    path("portrait-picture", upload, name="upload-portrait"),
]
