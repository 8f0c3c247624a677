"""A page as it was before each erasure, one at a time."""

from django.http import HttpRequest

from combat.rules.refusal import Refusal
from combat.screens.journal.dialogs import EarlierText
from combat.table.journal import history
from combat.table.storage.snapshot import Seat, Table
from combat.web.journal.reading import as_html, asked_for


def earlier_text(request: HttpRequest, table: Table, seat: Seat) -> EarlierText:
    """The latest, unless the query names an `erasure` that is still kept."""
    page = asked_for(request, table, seat)
    if not (kept := list(history.erasures(page, seat))):
        raise Refusal("That page has no earlier text for you to bring back.")
    ids, wanted = [str(one.id) for one in kept], request.GET.get("erasure")
    place = ids.index(wanted) if wanted in ids else 0
    erasure = kept[place]
    eraser = table.seats.get(erasure.seat)
    return EarlierText(
        id=page.slug,
        title=page.title,
        erasure=erasure.id,
        eraser="you" if erasure.seat == seat.seat else eraser.name if eraser else "someone",
        words=erasure.words,
        html=as_html(table, seat, page, erasure.text),
        newer=ids[place - 1] if place else "",
        older=ids[place + 1] if ids[place + 1 :] else "",
    )
