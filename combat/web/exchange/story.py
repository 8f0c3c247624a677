"""The history page and the recaps."""

import re
from datetime import timedelta, timezone

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from combat.exchange.story import search
from combat.exchange.story.markdown import as_markdown
from combat.exchange.story.recap import recap, worth_a_recap
from combat.exchange.story.sessions import stretches
from combat.rules.refusal import Malformed
from combat.table.storage.snapshot import Seat, Table
from combat.web.access import seated
from combat.web.exchange import files
from combat.web.table_page import whole_number


@seated
@require_safe
def history(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    query = request.GET.get("q", "").strip()[: search.LONGEST_QUERY]
    if "after" in request.GET:
        found = search.page_after(table, seat, query, whole_number(request, "after", 0))
    else:
        before = whole_number(request, "before", table.version + 1)
        found = search.page_before(table, seat, query, before)
    context = {
        "game": table.game,
        "name": table.name,
        "seat": seat,
        "query": query,
        "found": found,
        "stretches": worth_a_recap(table, seat),
    }
    return render(request, "exchange/history.html", context)


def _readers_zone(request: HttpRequest) -> timezone | None:
    """The page puts it on its link, as minutes ahead of UTC."""
    minutes = request.GET.get("utc_offset")
    if not minutes:
        return None
    if not re.fullmatch(r"-?[0-9]{1,3}", minutes):
        raise Malformed("“utc_offset” must be a number of minutes, such as -300.", "utc_offset")
    return timezone(timedelta(minutes=int(minutes)))


@seated
@require_safe
def show_recap(
    request: HttpRequest, table: Table, seat: Seat, address: str, ending: str = ""
) -> HttpResponse:
    stretch = next((one for one in stretches(table) if one.address == address), None)
    if stretch is None:
        raise Http404
    told = recap(table, seat, stretch)
    if ending:
        text = as_markdown(table, seat, told, _readers_zone(request))
        title = f"{table.name} {stretch.title}"
        return files.download(text, "text/markdown; charset=utf-8", title, "md")
    context = {"game": table.game, "name": table.name, "seat": seat, "recap": told}
    return render(request, "exchange/recap.html", context)
