"""A seat's screens, for a table that lives only in memory, and a page that takes pushes."""

import re
from contextlib import suppress
from html import unescape
from urllib.parse import parse_qsl

from django.http import QueryDict

from combat.rules.engine.viewer import GM, PUBLIC
from combat.rules.refusal import Refusal
from combat.screens import table_screen
from combat.screens.dialog import Request
from combat.screens.games import SCREENS
from combat.screens.shared.dialogs import DIALOGS
from combat.table.storage.snapshot import Table

_OPENING = re.compile(r'<(\w+)[^<>]*? id="([^"]+)"')
_SWAP = re.compile(r'<(\w+) hx-swap-oob="([\w-]+):#?(\w+)">')


def seen_table(game, state, viewer):
    blank = dict.fromkeys(("note", "note_picture", "webhook"), "")
    counters = dict.fromkeys(("version", "turn_version", "invite_counter"), 0)
    table = Table(
        id="rehearsal", name="Rehearsal", game=game, state=state, seats={}, knocks=(),
        undoable=None, **blank, **counters,
    )  # fmt: skip
    return table.seen_by(viewer)


def screen(game, state, viewer):
    """The fragments of a seat's page, by id."""
    shared = table_screen.shared_screen(seen_table(game, state, GM if viewer.is_gm else PUBLIC))
    return {**shared, **table_screen.own_screen(seen_table(game, state, viewer))}


def ask_for(game, state, viewer, name, **query):
    """A dialog, or a part that is drawn on demand."""
    screens, written = SCREENS[game.key], QueryDict(mutable=True)
    written.update(query)
    build = {**DIALOGS, **screens.dialogs, **screens.parts}[name]
    return build(Request(seen_table(game, state, viewer), written))


def all_html(game, state, viewer):
    """The page, and every dialog and part that the seat can open about anyone whom it sees."""
    screens, drawn = SCREENS[game.key], list(screen(game, state, viewer).values())
    for who in seen_table(game, state, viewer).perception.combatants:
        for name in {**DIALOGS, **screens.dialogs, **screens.parts}:
            with suppress(Refusal):
                drawn.append(ask_for(game, state, viewer, name, who=who))
    texts = [part.__html__() for part in drawn if part]
    for text in texts:  # it grows, since parts hold further parts
        for address in parts_in(text):
            name, _, query = address.removeprefix("part/").partition("?")
            part = ask_for(game, state, viewer, name, **dict(parse_qsl(query)))
            texts += [part.__html__()] if part else []
    return "".join(texts)


def parts_in(page):
    """The addresses of what is fetched only when it is opened."""
    return [unescape(one) for one in re.findall(r'data-part="([^"]+)"', str(page))]


def _end_of(html, start, tag):
    """Where the element that opens at `start` has closed."""
    depth = 0
    for found in re.compile(rf"<(/?){tag}\b[^>]*?(/?)>").finditer(html, start):
        depth += -1 if found[1] else 0 if found[2] else 1
        if not depth:
            return found.end()
    raise AssertionError(f"<{tag}> is never closed")


def _span(page, name):
    places = [one for one in _OPENING.finditer(page) if one[2] == name]
    assert len(places) == 1, f"#{name} is on the page {len(places)} times"
    (found,) = places
    return found.start(), _end_of(page, found.start(), found[1])


def patched(page, frame):
    """What a browser makes of a page and a frame. Each fragment must have exactly one place."""
    for swap in _SWAP.finditer(frame):
        tag, how, target = swap.groups()
        html = frame[swap.end() : _end_of(frame, swap.start(), tag) - len(f"</{tag}>")]
        if how == "beforeend":
            end = page.rindex("</", *_span(page, target))
            page = page[:end] + html + page[end:]
        while how == "by-id" and html:
            root = _OPENING.match(html)
            length, (start, end) = _end_of(html, 0, root[1]), _span(page, root[2])
            page, html = page[:start] + html[:length] + page[end:], html[length:]
    return page
