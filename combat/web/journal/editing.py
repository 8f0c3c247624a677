"""The editor, and what it asks for: saving, others' changes, things to link to, and pictures."""

from typing import Literal

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST, require_safe

from combat import models
from combat.live.broadcast import announce
from combat.rules.engine.fields import Id, Input, read
from combat.rules.searching import simplified, words_sought
from combat.screens.journal.dialogs import EditPage, LinkChoices
from combat.table.journal import access, markup, pictures, searching, writing
from combat.table.journal.autosave import autosave
from combat.table.journal.fields import Autosave, Words
from combat.table.journal.links import Links
from combat.table.library.picture_decoding import read_illustration
from combat.table.seats import tokens
from combat.table.storage import store
from combat.table.storage.snapshot import Seat, Table
from combat.web.access import seated
from combat.web.journal.reading import asked_for, readers_in_words
from combat.web.pictures import uploaded

MOST_CHOICES = 8


class _Wanted(Input):
    page: Id | Literal[""]


def _page_named(request: HttpRequest) -> str:
    return read(_Wanted, {"page": request.GET.get("page", "")}).page


def edit_page(request: HttpRequest, table: Table, seat: Seat) -> EditPage:
    """Without a `page`, a new one. The browser gives it an id, and saves it once typed in."""
    page = writing.page_to_write(table, seat, _page_named(request))
    pages = access.readable(table.id, seat).filter(writer=seat.seat).exclude(folder="")
    folders = set(pages.values_list("folder", flat=True))
    opened = request.GET.get("folder", "")
    return EditPage(
        id=page.slug,
        title=page.title,
        folder=opened if opened in folders and not page.pk else page.folder,
        text=Links(table, seat).shown(page),
        readers=readers_in_words(table, seat, page),
        is_written=page.pk is not None,
        folders=sorted(folders, key=simplified),
    )


def link_choices(request: HttpRequest, table: Table, seat: Seat) -> LinkChoices:
    """The newest pages and the cast, or whatever has the words that follow `[[`."""
    links, words = Links(table, seat), words_sought(request.GET.get("q", ""))
    found = [
        target
        for target in reversed(links.targets.values())
        if target.id != request.GET.get("page") and all(w in simplified(target.name) for w in words)
    ]
    kinds = [[one for one in found if one.kind == kind] for kind in ("page", "character", "scene")]
    in_turn = [some[place] for place in range(MOST_CHOICES) for some in kinds if some[place:]]
    chosen = in_turn[:MOST_CHOICES]
    return LinkChoices([(one.kind, one.name, markup.link(links.written(one))) for one in chosen])


def _words(table: Table, seat: Seat, page: models.Page) -> HttpResponse:
    folder, text = searching.folder_of(table, seat, page), Links(table, seat).shown(page)
    return JsonResponse({"title": page.title, "folder": folder, "text": text})


@seated
@require_safe
def words(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    """Nothing, for a page that nobody has begun."""
    if not access.readable(table.id, seat).filter(slug=_page_named(request)).exists():
        return HttpResponse(status=204)
    return _words(table, seat, asked_for(request, table, seat))


@seated
@require_POST
def save(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    """Answers with the page as it now is."""
    form = request.POST
    parts = {
        part: {name: form.get(f"{part}.{name}", "") for name in Words.model_fields}
        for part in ("base", "words")
    }
    read(Words, parts["words"])  # first, so that a refusal names the field as the page does
    wanted = read(Autosave, {"id": form.get("page", ""), "key": form.get("key", ""), **parts})
    page, change = autosave(table.id, seat, wanted)
    announce(change)
    return _words(change.after if change else table, seat, page)


@seated
@require_POST
def add_picture(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    """Keep it with a page that has been saved. Answers with what to type to show it."""
    slug = asked_for(request, table, seat).slug
    writing.page_to_write(table, seat, slug)
    webp, picture = read_illustration(uploaded(request, table)).webp, tokens.new_id()
    with store.locked(table.id):
        pictures.keep(access.find(table.id, seat, slug), picture, webp)
    return JsonResponse({"markup": markup.picture(picture)})
