"""A stretch of play as one seat saw it: fights, wounds and notable rolls, and nothing undone.

Any game's events are judged by the line that they make: what went well or badly is the story.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime

from combat.exchange.story.sessions import Stretch, onward, stretches
from combat.rules.commands.combatants import Arrived
from combat.rules.commands.fights import FightBegan, FightEnded, RoundBegan
from combat.rules.commands.launch import Launched
from combat.rules.commands.undo import Undo
from combat.rules.commands.wounds import StatusChanged
from combat.rules.engine.events import Event, Line, Replacing
from combat.rules.engine.viewer import GM, PUBLIC, Viewer
from combat.rules.fudge.dice import BASE_DICE, Roll
from combat.table.storage import log
from combat.table.storage.snapshot import Table

_FATES = {"up": "fell, and got back up"}
_FARTHEST_REPLACED = 50  # entries, since chat can come between a roll and its reroll


@dataclass(frozen=True)
class Beat:
    line: Line
    notable: tuple[tuple[str, Roll], ...]  # each roll with what is remarkable about it


@dataclass
class Chapter:
    title: str
    is_fight: bool
    rounds: dict[int, list[Beat]] = field(default_factory=dict)  # 0 outside a fight
    round: int = 0
    is_over: bool = False
    toll: dict[str, str] = field(default_factory=dict)  # how it ended for each who fell


@dataclass(frozen=True)
class Recap:
    stretch: Stretch
    began: datetime | None
    chapters: list[Chapter]


def _remarkable(roll: Roll) -> str:
    total = sum(die.face for die in roll.dice if die.counts)
    if roll.ace or roll.bust:
        return "An ace" if roll.ace else "A bust"
    if abs(total) >= BASE_DICE - 1:
        return "Fine dice" if total > 0 else "Dreadful dice"
    return ""


def _beat(table: Table, entry: log.Entry, event: Event) -> Beat | None:
    line = entry.line(table.game, event)
    notable = tuple((why, roll) for roll in line.rolls if (why := _remarkable(roll)))
    is_told = line.tone in {"good", "bad"} or event.memorable
    return Beat(line, notable) if is_told or notable else None


def _standing(entry: log.Entry, viewer: Viewer) -> list[Event]:
    return [] if entry.undone or entry.do == Undo.do else entry.seen_by(viewer)


def _not_replaced(entries: Iterable[log.Entry]) -> Iterator[log.Entry]:
    """Without the outcomes that a reroll set aside."""
    recent: deque[log.Entry] = deque()
    for entry in entries:
        first = entry.told[0] if entry.told and not entry.undone and entry.do != Undo.do else None
        if first and isinstance(first.event, Replacing):
            viewer = PUBLIC if first.seen_by(PUBLIC) else GM
            for do in first.event.commands:
                same = [one for one in recent if one.do == do and _standing(one, viewer)]
                if same:
                    recent.remove(same[-1])
        recent.append(entry)
        if len(recent) > _FARTHEST_REPLACED:
            yield recent.popleft()
    yield from recent


def _events(table: Table, viewer: Viewer, stretch: Stretch) -> Iterator[tuple[log.Entry, Event]]:
    for entry in _not_replaced(onward(table.id, stretch.first, stretch.last)):
        for event in _standing(entry, viewer):
            yield entry, event


def _round_at_start(table: Table, viewer: Viewer, stretch: Stretch) -> int:
    """0 unless a fight was left in the middle."""
    for entry in log.entries(table.id, stretch.first):
        for event in reversed(_standing(entry, viewer)):
            if isinstance(event, RoundBegan):
                return event.round
            if isinstance(event, FightBegan | FightEnded):
                return int(isinstance(event, FightBegan))
    return 0


def _take_back(chapter: Chapter, count: int) -> list[Beat]:
    """Those who arrive just before a fight are part of its story."""
    beats = chapter.rounds.pop(chapter.round)
    if beats[:-count]:
        chapter.rounds[chapter.round] = beats[:-count]
    return beats[-count:]


def recap(table: Table, viewer: Viewer, stretch: Stretch) -> Recap:
    began, fights, arrivals, launched = stretch.opened, 0, 0, ""
    resumed = _round_at_start(table, viewer, stretch)
    chapters = [Chapter("The fight goes on" if resumed else "", bool(resumed), round=resumed)]
    for entry, event in _events(table, viewer, stretch):
        chapter, at = chapters[-1], entry.at
        if isinstance(event, FightBegan):
            began, fights = began or at, fights + 1
            title, launched = launched or ("Another fight" if fights > 1 else "A fight"), ""
            opening = {1: _take_back(chapter, arrivals)} if arrivals else {}
            chapters.append(Chapter(title, True, opening, round=1))
            arrivals = 0
        elif isinstance(event, Launched):
            launched = "" if chapter.is_fight else event.name
        elif isinstance(event, FightEnded):
            chapter.is_over = True
            chapters.append(Chapter("Afterwards", False))
        elif isinstance(event, RoundBegan):
            chapter.round = event.round
        elif beat := _beat(table, entry, event):
            began = began or at
            chapter.rounds.setdefault(chapter.round, []).append(beat)
            arrivals = arrivals + 1 if isinstance(event, Arrived) and not chapter.is_fight else 0
            if isinstance(event, StatusChanged):
                chapter.toll[event.who] = _FATES.get(event.status, event.status)
    return Recap(stretch, began, [one for one in chapters if one.rounds or one.is_fight])


def _is_play(table: Table, entry: log.Entry, event: Event) -> bool:
    """Arrivals alone are only the table being set."""
    is_story = not isinstance(event, Arrived) and _beat(table, entry, event) is not None
    return is_story or isinstance(event, FightBegan)


def worth_a_recap(table: Table, viewer: Viewer) -> list[Stretch]:
    """Every session, and any play outside one in which this seat saw something happen."""
    return [
        stretch
        for stretch in stretches(table)
        if stretch.is_session
        or any(_is_play(table, *told) for told in _events(table, viewer, stretch))
    ]
