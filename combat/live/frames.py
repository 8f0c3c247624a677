"""What is sent to a browser: regions as HTML, each marked for htmx to swap into place."""

from collections.abc import Mapping
from typing import Any, TypedDict

from markupsafe import Markup, escape

from combat.live.jinja import macros
from combat.live.regions import Region, regions_of
from combat.rules.core.game import AnyGame
from combat.rules.refusal import Refusal
from combat.table import log
from combat.table.snapshot import Change, Seat, Table

_SWAP = Markup('<div id="{}" hx-swap-oob="{}">{}</div>')


class Push(TypedDict):
    type: str
    version: int
    frames: dict[str, str]


class _Painter:
    """Draws a region once for all the seats whose data for it is the same."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._drawn: dict[str, list[tuple[Any, Markup]]] = {}

    def draw(self, name: str, regions: Mapping[str, Region]) -> Markup:
        region = regions[name]
        if region.macro == "roster":
            rows = {row: self.draw(row, regions) for row in regions if regions[row].within == name}
            return self.once(name, "roster", (*region.data, rows))
        return self.once(name, region.macro, region.data)

    def once(self, name: str, macro: str, data: Any) -> Markup:
        drawn = self._drawn.setdefault(name, [])
        for earlier, html in drawn:
            if earlier == data:
                return html
        drawn.append((data, getattr(macros("table/regions.html"), macro)(self._game, data)))
        return drawn[-1][1]


def whole_page(table: Table, seat: Seat) -> dict[str, Markup]:
    """Every region and the log's tail, for the first load and for catching up."""
    painter, regions = _Painter(table.game), regions_of(table, seat)
    html = {name: painter.draw(name, regions) for name in regions if not regions[name].within}
    tail = log.page(table.id, table.game, seat, table.version + 1)
    return html | {"log": painter.once("log", "log", tail)}


def heartbeat(version: int) -> str:
    return f'<div id="version" data-version="{version}"></div>'


def presence(seats: frozenset[str]) -> str:
    return f'<div id="here" data-seats="{escape(" ".join(sorted(seats)))}"></div>'


def snapshot(table: Table, seat: Seat) -> str:
    swaps = (_SWAP.format(name, "morph", html) for name, html in whole_page(table, seat).items())
    return "".join((heartbeat(table.version), *swaps))


def answer(key: object, refusal: Refusal | None = None) -> str:
    echoed = escape(key if isinstance(key, str | int) else "")
    ok, field, reason = ("false", refusal.field, refusal.reason) if refusal else ("true", "", "")
    marks = f'data-key="{echoed}" data-ok="{ok}" data-field="{escape(field)}"'
    return f'<div id="answer" {marks}>{escape(reason)}</div>'


def address(seat: Seat) -> str:
    """With the counter in it, so that a socket opened by a revoked link finds no frame."""
    return f"{seat.seat}:{seat.counter}"


def push(change: Change) -> Push:
    """One message for the whole table, from which each socket takes its own seat's frame."""
    painter, after = _Painter(change.after.game), change.after
    frames = {address(seat): _frame(change, seat, painter) for seat in after.seats.values()}
    return {"type": "table.push", "version": after.version, "frames": frames}


def _frame(change: Change, seat: Seat, painter: _Painter) -> str:
    was, now = regions_of(change.before, seat), regions_of(change.after, seat)
    changed = {name: region for name, region in now.items() if was.get(name) != region}
    frame = [heartbeat(change.after.version)]
    frame += [
        _SWAP.format(name, "morph", painter.draw(name, now))
        for name, region in changed.items()
        if region.within not in changed
    ]
    game = change.after.game
    if struck := change.struck and change.struck.passage(game, seat):
        name = f"entry-{struck.version}"
        frame.append(_SWAP.format(name, "morph", painter.once(name, "passage", struck)))
    if passage := change.entry and change.entry.passage(game, seat):
        frame.append(_SWAP.format("log", "beforeend", painter.once("entry", "entry", passage)))
    return "".join(frame)
