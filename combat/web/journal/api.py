"""Reading and searching the journal, for programs."""

from django.http import HttpRequest
from ninja import Router

from combat.table.journal import searching
from combat.table.journal.links import Links
from combat.web.api import responses
from combat.web.api.routes import Json, sit

router = Router()


@router.get("/campaigns/{campaign}/journal", response=responses.Journal)
def read_journal(request: HttpRequest, campaign: str, q: str = "") -> Json:
    """The pages that this seat may read, oldest first. With `q`, those with all of its words."""
    table, seat = sit(request, campaign)
    links = Links(table, seat)
    pages = [
        {
            "id": page.slug,
            "title": page.title,
            "text": links.shown(page),
            "folder": searching.folder_of(table, seat, page),
            "version": page.version,
        }
        for page in searching.search(table, seat, q, links)
    ]
    return {"pages": pages}
