"""The history page and the recaps, which tell the log again outside the table."""

from datetime import datetime
from typing import Literal, NamedTuple

from combat.rules.engine.game import AnyGame
from combat.rules.value import Value
from combat.screens.dialog import Dialog
from combat.screens.game_screens import LogExtras
from combat.screens.payload import Payload, command
from combat.screens.shared.face import Face
from combat.screens.shared.log import LogEntry, log_entry
from combat.table.library.recap_words import Words, WriteRecap
from combat.table.storage.log import Passage


class RecapTile(NamedTuple):
    address: str
    title: str
    opened: datetime | None  # None outside any session
    is_latest: bool


class DatedEntry(NamedTuple):
    at: datetime
    after: int  # the version to read on from
    entry: LogEntry


class HistoryPage(Value, kw_only=True):
    template = "exchange/history.html"

    campaign: str
    recaps: tuple[RecapTile, ...]  # newest first
    query: str
    longest_query: int
    entries: tuple[DatedEntry, ...]
    earlier: int | None
    later: int | None


class Block(NamedTuple):
    kind: Literal["paragraph", "fight", "quote", "handout"]
    text: str  # a fight's and a handout's is its title
    who: str = ""  # of a quote, like the face
    face: Face | None = None
    page: str = ""  # of a handout


class Chapter(NamedTuple):
    title: str
    blocks: tuple[Block, ...]


class Recap(Value, kw_only=True):
    title: str
    address: str
    began: datetime | None
    is_latest: bool
    gm: str  # the game's word for one
    gm_words: str
    chapters: tuple[Chapter, ...]


class RecapPage(Value, kw_only=True):
    template = "exchange/recap.html"

    campaign: str
    game_title: str
    reader: str
    may_write: bool
    recap: Recap


class RecapDialog(Dialog):
    template = "table/dialogs/recap.html"
    recap: Recap
    is_last_time: bool
    may_write: bool


class RecapWordsDialog(Dialog):
    template = "table/dialogs/recap_words.html"
    title: str
    address: str
    words: Words

    @property
    def write(self) -> Payload:
        return command(WriteRecap, recap=self.address)


def dated_entry(game: AnyGame, extras: LogExtras, passage: Passage) -> DatedEntry:
    return DatedEntry(passage.at, passage.version - 1, log_entry(game, extras, passage, "history"))
