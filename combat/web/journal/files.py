"""A page's pictures, and pages as downloads."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from combat.exchange import journal_markdown
from combat.table.journal import access, pictures
from combat.table.journal.links import Links
from combat.table.storage.snapshot import Seat, Table
from combat.web.access import seated
from combat.web.exchange.files import download
from combat.web.journal.reading import asked_for


@seated
@require_safe
def picture(request: HttpRequest, table: Table, seat: Seat, page: str, slug: str) -> HttpResponse:
    for row in access.readable(table.id, seat).filter(slug=page).only("text"):
        for webp in pictures.shown_on(row).filter(slug=slug).values_list("webp", flat=True):
            return HttpResponse(bytes(webp), content_type="image/webp")
    raise Http404


@seated
@require_safe
def markdown(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    page = asked_for(request, table, seat)
    text = journal_markdown.page_file(page, Links(table, seat))
    return download(text, "text/markdown; charset=utf-8", page.title, "md")


@seated
@require_safe
def archive(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    files = journal_markdown.journal_archive(table, seat)
    return download(files, "application/zip", f"{table.name} journal", "zip")
