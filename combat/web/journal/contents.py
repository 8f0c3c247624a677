"""The journal's list of pages, by folder or by search, and those that were deleted."""

from collections import defaultdict

from django.http import HttpRequest

from combat import models
from combat.rules.searching import simplified, words_sought
from combat.screens.journal.dialogs import Contents, DeletedPages, Folder, Listed, Shelves
from combat.table.journal import access, searching
from combat.table.journal.links import Links
from combat.table.storage.snapshot import Seat, Table
from combat.web.journal.reading import readers_in_words
from combat.web.table_page import whole_number

AT_ONCE = 50  # pages. With more than that in all, folders are listed shut


def _listed(table: Table, seat: Seat, page: models.Page) -> Listed:
    readers = readers_in_words(table, seat, page)
    return Listed(page.slug, page.title, readers, is_on_show=seat.is_gm and page.shown_at > 0)


def _deleted(table: Table, seat: Seat) -> list[models.Page]:
    pages = access.readable(table.id, seat, deleted=True).defer("text", "search")
    return [page for page in pages.order_by("-version") if access.may_delete(page, seat)]


def _unwritten(table: Table, seat: Seat) -> list[Listed]:
    starters = access.starters(seat)
    written = models.Page.objects.filter(campaign=table.id, slug__in=starters)
    taken = set(written.values_list("slug", flat=True))
    return [
        Listed(slug, title, "Everyone writes" if slug == access.PARTY_PAGE else "Only you", False)
        for slug, title in starters.items()
        if slug not in taken
    ]


def _by_folder(table: Table, seat: Seat, query: str) -> dict[str, list[models.Page]]:
    """A search has no folders, and puts first the pages whose titles have its words."""
    if words := words_sought(query):
        found = searching.search(table, seat, query, Links(table, seat))
        return {"": sorted(found, key=lambda p: sum(w not in simplified(p.title) for w in words))}
    folders, starters = defaultdict(list), access.starters(seat)
    pages = access.readable(table.id, seat).defer("text", "search", "saves")
    for page in sorted(pages, key=lambda one: (one.slug not in starters, simplified(one.title))):
        folders[searching.folder_of(table, seat, page)].append(page)
    return folders


def shelves(request: HttpRequest, table: Table, seat: Seat) -> Shelves:
    query, shown = request.GET.get("q", "").strip(), whole_number(request, "shown", AT_ONCE)
    opened = "" if query else request.GET.get("folder", "")
    folders = _by_folder(table, seat, query)
    is_short = sum(map(len, folders.values())) <= AT_ONCE
    pages, is_top = folders.pop(opened, []), not (query or opened)
    others = [
        Folder(name, len(held), [_listed(table, seat, page) for page in held if is_short])
        for name, held in sorted(folders.items(), key=lambda item: simplified(item[0]))
        if is_top
    ]
    starters = _unwritten(table, seat) if is_top else []
    return Shelves(
        query=query,
        folder=opened,
        pages=starters + [_listed(table, seat, page) for page in pages[:shown]],
        folders=others,
        more=shown * 4 if len(pages) > shown else 0,
        deleted=len(_deleted(table, seat)) if is_top else 0,
        is_gm=seat.is_gm,
    )


def contents(request: HttpRequest, table: Table, seat: Seat) -> Contents:
    shown = whole_number(request, "shown", AT_ONCE)
    return Contents(shelves(request, table, seat), shown, may_write=seat.role != "spectator")


def deleted_pages(request: HttpRequest, table: Table, seat: Seat) -> DeletedPages:
    return DeletedPages([_listed(table, seat, page) for page in _deleted(table, seat)])
