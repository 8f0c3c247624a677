"""What is sent to a browser: the fragments that changed, marked for htmx to swap into place."""

from collections.abc import Collection, Iterable
from functools import cache
from typing import TypedDict

from markupsafe import escape

from combat.live import pages
from combat.rules.engine.viewer import Viewer
from combat.rules.refusal import Refusal
from combat.screens.diff import changed
from combat.screens.fragment import Fragment
from combat.screens.games import SCREENS
from combat.screens.shared.log import log_entry
from combat.screens.shared.scene_attacks import attacks_seen
from combat.table.storage.snapshot import Change, Seat, Table


class Push(TypedDict):
    type: str
    version: int
    frames: dict[str, str]


def swaps(fragments: Iterable[Fragment]) -> str:
    """Each takes the place of the element with its id. SVG is only parsed as such inside `svg`."""
    drawn: dict[str, list[str]] = {}
    for fragment in fragments:
        drawn.setdefault("svg" if fragment.is_svg else "div", []).append(fragment.__html__())
    return "".join(
        f'<{tag} hx-swap-oob="by-id:body">{"".join(html)}</{tag}>' for tag, html in drawn.items()
    )


def heartbeat(version: int) -> str:
    return f'<div id="version" data-version="{version}"></div>'


def presence(seats: frozenset[str]) -> str:
    return f'<div id="here" data-seats="{escape(" ".join(sorted(seats)))}"></div>'


def snapshot(table: Table, seat: Seat) -> str:
    return heartbeat(table.version) + swaps(pages.whole_page(table, seat).values())


def answer(key: object, refusal: Refusal | None = None) -> str:
    echoed = escape(key if isinstance(key, str | int) else "")
    ok, field, reason = ("false", refusal.field, refusal.reason) if refusal else ("true", "", "")
    marks = f'data-key="{echoed}" data-ok="{ok}" data-field="{escape(field)}"'
    return f'<div id="answer" {marks}>{escape(reason)}</div>'


def address(seat: Seat) -> str:
    """With the counter in it, so that a socket opened by a revoked link finds no frame."""
    return f"{seat.seat}:{seat.counter}"


def push(change: Change, connected: Collection[str] | None = None) -> Push:
    """One message for the whole table, from which each socket takes its own seat's frame.

    Given the seats that are connected, it draws nothing for the rest.
    """
    before, after = change.before, change.after
    passages: dict[tuple[int, ...], str] = {}

    @cache
    def shared(was: Viewer, now: Viewer) -> list[Fragment]:
        return changed(pages.shared_screen(before, was), pages.shared_screen(after, now))

    def frame(seat: Seat) -> str:
        common = shared(pages.audience_of(before, seat), pages.audience_of(after, seat))
        own = changed(pages.own_screen(before, seat), pages.own_screen(after, seat))
        entries = filter(None, (change.struck, change.entry))
        heard = tuple(id(told.seen_by(seat)) for entry in entries for told in entry.told)
        if heard not in passages:
            passages[heard] = _log_swaps(change, seat)
        played = change.entry.told if change.entry and not change.struck else ()
        events = (told.seen_by(seat) for told in played)
        attacks = attacks_seen(after.perception(seat), events, after.version)
        return heartbeat(after.version) + swaps((*common, *own, *attacks)) + passages[heard]

    seats = (seat for seat in after.seats.values() if connected is None or seat.seat in connected)
    frames = {address(seat): frame(seat) for seat in seats}
    return {"type": "table.push", "version": after.version, "frames": frames}


def _log_swaps(change: Change, seat: Seat) -> str:
    game, html = change.after.game, ""
    extras = SCREENS[game.key].log
    if struck := change.struck and change.struck.passage(game, seat):
        html += swaps([log_entry(game, extras, struck)])
    if passage := change.entry and change.entry.passage(game, seat):
        entry = log_entry(game, extras, passage).__html__()
        html += f'<div hx-swap-oob="beforeend:#log">{entry}</div>'
    return html
