"""Each seat's screens at one version of a table, kept for the next push to compare with."""

import re
from collections.abc import Callable, Iterable

from markupsafe import Markup

from combat.rules.engine.viewer import GM, PUBLIC, Viewer
from combat.screens import table_screen
from combat.screens.fragment import Screen
from combat.screens.games import SCREENS
from combat.screens.shared import log as log_screen
from combat.screens.shared.builder import builder_screen
from combat.table.storage import log
from combat.table.storage.snapshot import Seat, Table

# A package that builds on the table adds or replaces fragments of a seat's own screen here.
extensions: list[Callable[[Table, Seat, Screen], Screen]] = []
_PLAY = ("now", "asks")  # the regions in which the game itself calls a seat
_CALL = re.compile(r" data-call>(.*?)</(?:h2|p)>", re.DOTALL)


def audience_of(table: Table, seat: Seat) -> Viewer:
    """Players and spectators share a screen, unless one of them plays someone hidden."""
    if seat.is_gm:
        return GM
    return table.keep(("audience", seat), lambda: _audience_of_player(table, seat))


def _audience_of_player(table: Table, seat: Seat) -> Viewer:
    public = table.perception(PUBLIC).combatants
    return PUBLIC if all(one.id in public for one in table.perception(seat).controlled) else seat


def shared_screen(table: Table, audience: Viewer) -> Screen:
    return table.keep(
        ("shared", audience), lambda: table_screen.shared_screen(table.seen_by(audience))
    )


def own_screen(table: Table, seat: Seat) -> Screen:
    def build() -> Screen:
        screen = table_screen.own_screen(table.seen_by(seat))
        for extend in extensions:
            screen = extend(table, seat, screen)
        return screen

    return table.keep(("own", seat), build)


def log_page(table: Table, seat: Seat, before: int) -> log_screen.LogPage:
    found = log.page(table.id, table.game, seat, before)
    return log_screen.log_page(table.game, SCREENS[table.game.key].log, *found)


def whole_page(table: Table, seat: Seat) -> Screen:
    """Every fragment and the log's tail, for the first load and for catching up."""
    page = {**shared_screen(table, audience_of(table, seat)), **own_screen(table, seat)}
    page["log"] = log_screen.Log("log", log_page(table, seat, table.version + 1))
    if table.building:
        menus, is_called = SCREENS[table.game.key].menus, bool(calls(table.real, seat, _PLAY))
        page |= builder_screen(table.seen_by(seat), table.real.perception(GM), menus, is_called)
    return page


def calls(table: Table, seat: Seat, regions: Iterable[str] = ("knocks", *_PLAY)) -> list[str]:
    """What the seat is wanted for, by the mark that makes its page call it, so that they agree."""
    screen = own_screen(table, seat)
    html = "".join(screen[name].__html__() for name in regions if name in screen)
    return [Markup(words).striptags() for words in _CALL.findall(html)]  # noqa: S704
