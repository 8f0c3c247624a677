"""Paging and searching the log. Only the words that a seat would be shown are searched."""

from collections.abc import Iterator
from dataclasses import dataclass

from combat.exchange.story.sessions import onward
from combat.rules.engine.viewer import Viewer
from combat.rules.fudge.ladder import Ladder
from combat.rules.searching import simplified, words_sought
from combat.table.storage import log
from combat.table.storage.log import Entry, Passage
from combat.table.storage.snapshot import Table

PAGE = 50
MOST_SEARCHED = 10_000  # entries for one page; the next page searches on from there


@dataclass(frozen=True)
class Page:
    passages: list[Passage]  # oldest first
    earlier: int | None  # pass it as `before`
    later: int | None  # pass it as `after`


def _words(passage: Passage, ladder: Ladder) -> Iterator[str]:
    for line in passage.lines:
        if passage.is_undo:
            yield f"Undone: {line.who} {line.text}"
        else:
            yield from (str(line), line.detail)
            yield from (roll.working(line.ladder or ladder) for roll in line.rolls)


def _scan(
    table: Table, viewer: Viewer, query: str, entries: Iterator[Entry]
) -> tuple[list[Passage], int | None]:
    """A page of matches, and the version to go on from if there may be more."""
    wanted, searched, reached = words_sought(query), 0, 0
    found: list[Passage] = []
    for entry in entries:
        if not (passage := entry.passage(table.game, viewer)):
            continue
        if searched == MOST_SEARCHED:
            return found, reached
        text = simplified(" ".join(_words(passage, table.game.ruleset.ladder))) if wanted else ""
        if all(word in text for word in wanted):
            if len(found) == PAGE:
                return found, reached
            found.append(passage)
        searched, reached = searched + 1, entry.version
    return found, None


def page_before(table: Table, viewer: Viewer, query: str, before: int) -> Page:
    found, earlier = _scan(table, viewer, query, log.entries(table.id, before))
    return Page(found[::-1], earlier, max(before - 1, 0) if before <= table.version else None)


def page_after(table: Table, viewer: Viewer, query: str, after: int) -> Page:
    found, later = _scan(table, viewer, query, onward(table.id, after + 1, table.version))
    return Page(found, after + 1 if after else None, later)
