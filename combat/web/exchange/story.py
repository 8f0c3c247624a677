"""The history page and the recaps."""

import re
from datetime import timedelta, timezone

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from combat.exchange.story import search
from combat.exchange.story.markdown import as_markdown
from combat.exchange.story.recap import has_a_story, last_session, recap, worth_a_recap
from combat.exchange.story.sessions import Stretch, stretches
from combat.rules.refusal import Malformed
from combat.rules.searching import LONGEST_QUERY
from combat.screens.games import SCREENS
from combat.screens.shared.last_time import LastTimeOffer
from combat.screens.shared.story import (
    HistoryPage,
    RecapDialog,
    RecapPage,
    RecapTile,
    RecapWordsDialog,
    dated_entry,
)
from combat.table.library.recap_words import words_for
from combat.table.seats.seating import require_gm
from combat.table.storage.snapshot import Seat, Table
from combat.web.access import seated
from combat.web.exchange import files
from combat.web.table_page import whole_number


@seated
@require_safe
def history(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    query = request.GET.get("q", "").strip()[:LONGEST_QUERY]
    if "after" in request.GET:
        found = search.page_after(table, seat, query, whole_number(request, "after", 0))
    else:
        before = whole_number(request, "before", table.version + 1)
        found = search.page_before(table, seat, query, before)
    extras = SCREENS[table.game.key].log
    page = HistoryPage(
        campaign=table.name,
        recaps=tuple(
            RecapTile(one.address, one.title, one.opened, one.is_latest)
            for one in reversed(worth_a_recap(table, seat))
        ),
        query=query,
        longest_query=LONGEST_QUERY,
        entries=tuple(dated_entry(table.game, extras, passage) for passage in found.passages),
        earlier=found.earlier,
        later=found.later,
    )
    return _shown(request, table, page)


def _shown(request: HttpRequest, table: Table, page: HistoryPage | RecapPage) -> HttpResponse:
    """The game is there for its theme."""
    return render(request, page.template, {"this": page, "game": table.game})


def _stretch(table: Table, address: str) -> Stretch:
    found = next((one for one in stretches(table) if one.address == address), None)
    if found is None:
        raise Http404
    return found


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
    told = recap(table, seat, _stretch(table, address))
    if ending:
        text = as_markdown(table, seat, told, _readers_zone(request))
        title = f"{table.name} {told.title}"
        return files.download(text, "text/markdown; charset=utf-8", title, "md")
    page = RecapPage(
        campaign=table.name,
        game_title=table.game.title,
        reader=seat.name,
        may_write=seat.is_gm,
        recap=told,
    )
    return _shown(request, table, page)


def _asked_for(request: HttpRequest, table: Table) -> Stretch:
    """By default the last session, or else the play so far."""
    if address := request.GET.get("of"):
        return _stretch(table, address)
    return last_session(table) or stretches(table)[-1]


def recap_dialog(request: HttpRequest, table: Table, seat: Seat) -> RecapDialog:
    stretch = _asked_for(request, table)
    told = recap(table.real, seat, stretch)
    return RecapDialog(told, stretch == last_session(table), seat.is_gm)


def recap_words_dialog(request: HttpRequest, table: Table, seat: Seat) -> RecapWordsDialog:
    require_gm(table, seat)
    stretch = _asked_for(request, table)
    return RecapWordsDialog(stretch.title, stretch.address, words_for(table, stretch.address))


@seated
@require_safe
def last_time(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    """The offer of the last session's recap, or nothing if it has none for this seat."""
    stretch = last_session(table)
    if stretch is None or not has_a_story(table, seat, stretch):
        return HttpResponse()
    story = recap(table, seat, stretch) if seat.role == "spectator" else None
    return HttpResponse(LastTimeOffer(stretch.address, story).__html__())
