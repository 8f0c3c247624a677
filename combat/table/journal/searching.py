"""Listing and searching the pages that one seat may read."""

from collections.abc import Iterator

from django.db.models import Q

from combat import models
from combat.rules.engine.viewer import Viewer
from combat.rules.searching import simplified, words_sought
from combat.table.journal import access
from combat.table.journal.links import Links
from combat.table.storage.snapshot import Table

HANDOUTS = "Handouts"


def folder_of(table: Table, seat: Viewer, page: models.Page) -> str:
    """A folder's name may be its writer's secret, so a mere reader has the page filed by source."""
    if access.may_write(page, seat):
        return page.folder
    writer = table.seats.get(page.writer)
    return f"From {writer.name}" if writer and not writer.is_gm else HANDOUTS


def search(table: Table, seat: Viewer, query: str, links: Links) -> Iterator[models.Page]:
    """Those with all of the words, in their title, their text or the names that they link to."""
    words, pages = words_sought(query), access.readable(table.id, seat).order_by("id")
    if not words:
        yield from pages.defer("search")
        return
    in_own_words = Q(*(("search__contains", word) for word in words))
    for page in pages.filter(in_own_words | Q(text__contains="[[")):
        missing = [word for word in words if word not in page.search]
        names = simplified("\n".join(links.names_in(page))) if missing else ""
        if all(word in names for word in missing):
            yield page
