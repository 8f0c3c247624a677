"""What one seat saw happen in a stretch of play, less all that was undone or rolled again."""

from collections import deque
from collections.abc import Iterable, Iterator

from combat.exchange.story.sessions import Stretch, onward
from combat.rules.commands.fights import FightBegan, FightEnded, RoundBegan
from combat.rules.commands.undo import Undo
from combat.rules.engine.events import Event, Replacing
from combat.rules.engine.viewer import GM, PUBLIC, Viewer
from combat.rules.scenes.travel import SceneShown
from combat.table.storage import log
from combat.table.storage.snapshot import Table

_FARTHEST_REPLACED = 50  # entries, since chat can come between a roll and its reroll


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


def seen_events(
    table: Table, viewer: Viewer, stretch: Stretch
) -> Iterator[tuple[log.Entry, Event]]:
    for entry in _not_replaced(onward(table.id, stretch.first, stretch.last)):
        for event in _standing(entry, viewer):
            yield entry, event


def round_at_start(table: Table, viewer: Viewer, stretch: Stretch) -> int:
    """0 unless a fight was left in the middle."""
    for entry in log.entries(table.id, stretch.first):
        for event in reversed(_standing(entry, viewer)):
            if isinstance(event, RoundBegan):
                return event.round
            if isinstance(event, FightBegan | FightEnded):
                return int(isinstance(event, FightBegan))
    return 0


def place_at_start(table: Table, viewer: Viewer, stretch: Stretch) -> str:
    earlier = log.mentions(table.id, viewer, SceneShown.kind, stretch.first)
    return next((event.name for event in earlier if isinstance(event, SceneShown)), "")
