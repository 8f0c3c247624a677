"""The history page and the recaps."""

import re
from datetime import timedelta, timezone

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from combat.exchange.story import search
from combat.exchange.story.markdown import as_markdown
from combat.exchange.story.recap import Chapter, recap, worth_a_recap
from combat.exchange.story.sessions import stretches
from combat.rules.engine.game import AnyGame
from combat.rules.refusal import Malformed
from combat.rules.searching import LONGEST_QUERY
from combat.screens.games import SCREENS
from combat.screens.shared.story import (
    HistoryPage,
    RecapChapter,
    RecapPage,
    RecapTile,
    dated_entry,
    recap_beat,
)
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


def _chapter(game: AnyGame, told: Chapter) -> RecapChapter:
    rounds = {
        number: [recap_beat(game, beat.line, beat.notable) for beat in beats]
        for number, beats in told.rounds.items()
    }
    return RecapChapter(told.title, rounds, told.is_fight, told.is_over, told.round, told.toll)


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
    page = RecapPage(
        campaign=table.name,
        game_title=table.game.title,
        reader=seat.name,
        title=stretch.title,
        address=stretch.address,
        began=told.began,
        is_latest=stretch.is_latest,
        chapters=tuple(_chapter(table.game, chapter) for chapter in told.chapters),
    )
    return _shown(request, table, page)
