"""The log, as one seat may read it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from django.db.models import TextField
from django.db.models.functions import Cast

from combat import models
from combat.rules.commands.undo import Undo, action_first
from combat.rules.engine.events import Event, Line, Told
from combat.rules.engine.game import AnyGame
from combat.rules.engine.viewer import Viewer
from combat.rules.value import Value

PAGE = 30
_BATCH = 60
ENTRY_FIELDS = ("version", "at", "do", "told", "undone", "seat")


class Passage(Value):
    """An entry in words, for one seat."""

    version: int
    at: datetime
    lines: tuple[Line, ...]
    undone: bool
    is_undo: bool  # its line says what was taken back

    @property
    def is_quiet(self) -> bool:
        return all(line.tone == "quiet" for line in self.lines)


@dataclass(frozen=True)
class Entry:
    version: int
    at: datetime
    do: str
    told: tuple[Told, ...]
    undone: bool = False
    seat: str = ""

    @classmethod
    def of(cls, row: models.Event) -> "Entry":
        told = tuple(map(Told.load, row.told))
        return cls(row.version, row.at, row.do, told, row.undone, row.seat)

    def seen_by(self, viewer: Viewer) -> list[Event]:
        events = [event for told in self.told if (event := told.seen_by(viewer))]
        return events[:1] if self.do == Undo.do else events

    def as_undo(self) -> "Entry":
        """What the log would say if this were taken back. It keeps the same secrets."""
        return replace(self, do=Undo.do, told=action_first(self.do, self.told))

    def undo_label(self, game: AnyGame, viewer: Viewer) -> str:
        told = tuple(one._replace(gm=True) if one.is_unheard else one for one in self.told)
        undo = Entry(self.version, self.at, Undo.do, action_first(self.do, told))
        lines = [undo.line(game, event) for event in undo.seen_by(viewer)]
        return f"{lines[0].who} {lines[0].text}".strip() if lines else "the last change"

    def line(self, game: AnyGame, event: Event) -> Line:
        """One of its events, in the words that the ladder had then."""
        then, worded = self.told[0].ladder, event.line_undone if self.do == Undo.do else event.line
        if then is None or then == game.ruleset.ladder:
            return worded(game.ruleset.ladder)
        return replace(worded(then), ladder=then)

    def passage(self, game: AnyGame, viewer: Viewer) -> Passage | None:
        lines = tuple(self.line(game, event) for event in self.seen_by(viewer))
        if not lines:
            return None
        return Passage(self.version, self.at, lines, self.undone, self.do == Undo.do)


def entries(campaign: str, before: int) -> Iterator[Entry]:
    """Newest first, read in small batches so that a long log costs no more than a short one."""
    while True:
        earlier = models.Event.objects.filter(campaign=campaign, version__lt=before)
        rows = list(earlier.only(*ENTRY_FIELDS).order_by("-version")[:_BATCH])
        yield from map(Entry.of, rows)
        if len(rows) < _BATCH:
            return
        before = rows[-1].version


def mentions(campaign: str, viewer: Viewer, word: str, before: int) -> Iterator[Event]:
    """What the seat saw, newest first, of the standing entries in which a field is this word."""
    earlier = models.Event.objects.filter(campaign=campaign, version__lt=before, undone=False)
    rows = earlier.alias(text=Cast("told", TextField())).filter(text__contains=f'"{word}"')
    for row in rows.exclude(do=Undo.do).only(*ENTRY_FIELDS).order_by("-version").iterator(_BATCH):
        yield from reversed(Entry.of(row).seen_by(viewer))


def page(
    campaign: str, game: AnyGame, viewer: Viewer, before: int, size: int = PAGE
) -> tuple[list[Passage], int | None]:
    """The passages just before a version, oldest first, and where the page before that ends."""
    found: list[Passage] = []
    for entry in entries(campaign, before):
        if passage := entry.passage(game, viewer):
            if len(found) == size:
                return found[::-1], found[-1].version
            found.append(passage)
    return found[::-1], None


def latest_action(campaign: str, game: AnyGame, viewer: Viewer, version: int) -> Passage | None:
    """The last thing that the seat saw done or undone, unless a page of chat has followed it."""
    passages, _ = page(campaign, game, viewer, version + 1)
    return next((one for one in reversed(passages) if one.lines[0].tone != "chat"), None)


def latest_undoable(campaign: str) -> Entry | None:
    standing = models.Event.objects.filter(campaign=campaign, undoable=True)
    row = standing.only(*ENTRY_FIELDS).order_by("-version").first()
    return Entry.of(row) if row else None
