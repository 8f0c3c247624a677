"""What is sent to a browser: regions as HTML, each marked for htmx to swap into place."""

from typing import Any, TypedDict

from markupsafe import Markup, escape

from combat.live.jinja import macros
from combat.live.regions import Common, audience_of, common_regions, own_regions
from combat.rules.engine.game import AnyGame
from combat.rules.engine.viewer import GM, PUBLIC, Viewer
from combat.rules.refusal import Refusal
from combat.table.seats import rejoin_requests
from combat.table.storage import log
from combat.table.storage.snapshot import Change, Seat, Table


class Push(TypedDict):
    type: str
    version: int
    frames: dict[str, str]


def _swap(name: str, html: str, how: str = "morph") -> str:
    return f'<div id="{name}" hx-swap-oob="{how}">{html}</div>'


class _Painter:
    """Draws a region once for all the seats whose data for it is the same."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._macros = macros("table/regions.html")
        self._drawn: dict[str, list[tuple[Any, Markup]]] = {}

    def draw(self, macro: str, data: Any) -> Markup:
        drawn = self._drawn.setdefault(macro, [])
        for earlier, html in drawn:
            if earlier == data:
                return html
        drawn.append((data, getattr(self._macros, macro)(self._game, data)))
        return drawn[-1][1]

    def row(self, common: Common, who: str) -> Markup:
        html: Markup = self._macros.row(self._game, (common.cast[who], common.is_gm))
        return html

    def common(self, name: str, common: Common) -> Markup:
        if name != "roster":
            return self.draw(name, common.regions[name])
        rows = {who: self.row(common, who) for who in common.cast}
        return self.draw(name, (common.regions[name], rows))


def whole_page(table: Table, seat: Seat) -> dict[str, Markup]:
    """Every region and the log's tail, for the first load and for catching up."""
    painter, common = _Painter(table.game), common_regions(table, audience_of(seat))
    own = own_regions(table, seat) | {
        "log": log.page(table.id, table.game, seat, table.version + 1)
    }
    if table.is_encounter:
        own["knocks"] = rejoin_requests.waiting(table)
    html = {name: painter.common(name, common) for name in common.regions}
    return html | {name: painter.draw(name, data) for name, data in own.items()}


def heartbeat(version: int) -> str:
    return f'<div id="version" data-version="{version}"></div>'


def presence(seats: frozenset[str]) -> str:
    return f'<div id="here" data-seats="{escape(" ".join(sorted(seats)))}"></div>'


def snapshot(table: Table, seat: Seat) -> str:
    swaps = (_swap(name, html) for name, html in whole_page(table, seat).items())
    return "".join((heartbeat(table.version), *swaps))


def knocking(table: Table) -> str:
    return _swap("knocks", _Painter(table.game).draw("knocks", rejoin_requests.waiting(table)))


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
    after, painter = change.after, _Painter(change.after.game)
    after.build_on(change.before)
    shared = {
        audience.role: heartbeat(after.version) + _common_swaps(change, audience, painter)
        for audience in (GM, PUBLIC)
    }
    passages: dict[tuple[int, ...], str] = {}
    frames = {}
    for seat in after.seats.values():
        was, now = own_regions(change.before, seat), own_regions(after, seat)
        own = (_swap(name, painter.draw(name, now[name])) for name in now if now[name] != was[name])
        entries = filter(None, (change.struck, change.entry))
        heard = tuple(id(told.seen_by(seat)) for entry in entries for told in entry.told)
        if heard not in passages:
            passages[heard] = _log_swaps(change, seat, painter)
        frames[address(seat)] = "".join((shared[audience_of(seat).role], *own, passages[heard]))
    return {"type": "table.push", "version": after.version, "frames": frames}


def _common_swaps(change: Change, audience: Viewer, painter: _Painter) -> str:
    was = common_regions(change.before, audience)
    now = common_regions(change.after, audience, change.before)
    changed = [name for name, data in now.regions.items() if data != was.regions[name]]
    swaps = [_swap(name, painter.common(name, now)) for name in changed]
    if "roster" not in changed:
        swaps += [
            _swap(f"row-{who}", painter.row(now, who))
            for who, one in now.cast.items()
            if one is not was.cast[who] and one != was.cast[who]
        ]
    return "".join(swaps)


def _log_swaps(change: Change, seat: Seat, painter: _Painter) -> str:
    game, swaps = change.after.game, ""
    if struck := change.struck and change.struck.passage(game, seat):
        swaps += _swap(f"entry-{struck.version}", painter.draw("passage", struck))
    if passage := change.entry and change.entry.passage(game, seat):
        swaps += _swap("log", painter.draw("entry", passage), "beforeend")
    return swaps
