"""The history page and the recaps, which tell the log again outside the table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from combat.rules.engine.events import Line
from combat.rules.engine.game import AnyGame
from combat.rules.fudge.dice import Roll
from combat.screens.game_screens import LogExtras
from combat.screens.shared.log import LogEntry, Sentence, ShownRoll, log_entry, sentence, shown_roll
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


@dataclass(frozen=True, kw_only=True)
class HistoryPage:
    template = "exchange/history.html"

    campaign: str
    recaps: tuple[RecapTile, ...]  # newest first
    query: str
    longest_query: int
    entries: tuple[DatedEntry, ...]
    earlier: int | None
    later: int | None


class RecapBeat(NamedTuple):
    tone: str
    sentence: Sentence
    notable: tuple[tuple[str, ShownRoll], ...]  # each roll with what is remarkable about it


class RecapChapter(NamedTuple):
    title: str
    rounds: Mapping[int, Sequence[RecapBeat]]  # 0 outside a fight
    is_fight: bool
    is_over: bool
    round: int
    toll: Mapping[str, str]  # how it ended for each who fell


@dataclass(frozen=True, kw_only=True)
class RecapPage:
    template = "exchange/recap.html"

    campaign: str
    game_title: str
    reader: str
    title: str
    address: str
    began: datetime | None
    is_latest: bool
    chapters: tuple[RecapChapter, ...]


def dated_entry(game: AnyGame, extras: LogExtras, passage: Passage) -> DatedEntry:
    return DatedEntry(passage.at, passage.version - 1, log_entry(game, extras, passage, "history"))


def recap_beat(game: AnyGame, line: Line, notable: Iterable[tuple[str, Roll]]) -> RecapBeat:
    rolls = tuple((why, shown_roll(roll, game.ruleset.ladder, line)) for why, roll in notable)
    return RecapBeat(line.tone, sentence(game, line), rolls)
