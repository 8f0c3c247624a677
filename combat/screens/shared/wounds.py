"""A wound track, and the block that shows a character's wounds in full."""

from functools import lru_cache
from typing import Any

from combat.rules.commands.wounds import GiveWound, Heal
from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.seen import AnySeen
from combat.rules.fudge.track import Track, wound_label
from combat.rules.memo import memoized
from combat.screens.fragment import Partial
from combat.screens.game_screens import CastExtras
from combat.screens.payload import Payload, command
from combat.screens.shared.conditions import ConditionList, condition_list
from combat.screens.shared.tags import Tag, shared_tags


class TrackRow(Partial):
    """One level's boxes. Where it is `tappable`, a marked one heals and an empty one wounds."""

    template = "table/track_row.html"
    level: str
    marked: int
    free: int
    is_large: bool
    tappable: tuple[str, str] | None  # the combatant's id and name

    @property
    def heal(self) -> Payload | None:
        return self.tappable and command(Heal, who=self.tappable[0], level=self.level)

    @property
    def wound(self) -> Payload | None:
        return self.tappable and command(GiveWound, who=self.tappable[0], level=self.level)


_shared_row = lru_cache(maxsize=512)(TrackRow)  # one that names nobody serves every table


class WoundTrack(Partial):
    template = "table/wound_track.html"
    name: str
    rows: tuple[TrackRow, ...]
    is_large: bool


class WoundsBlock(Partial):
    template = "table/wounds_block.html"
    health: str
    tags: tuple[Tag, ...]
    track: WoundTrack | None
    under_track: Partial | None
    conditions: ConditionList


def health_of(one: AnySeen) -> str:
    return "Dead" if one.is_dead else wound_label(one.worst_wound) if one.worst_wound else "Unhurt"


def wound_track(
    one: AnySeen, track: Track, is_gm: bool, *, is_large: bool = False
) -> WoundTrack | None:
    if one.sheet is None:
        return None
    boxes, tappable = one.sheet.wound_boxes, (one.id, one.name) if is_gm else None
    row = TrackRow if is_gm else _shared_row
    rows = tuple(
        row(level, marked, boxes[level] - marked, is_large, tappable)
        for level, marked in track.counts(one.wounds or ()).items()
    )
    return WoundTrack(one.name, rows, is_large)


@memoized
def _large_track(one: AnySeen, track: Track, is_gm: bool) -> WoundTrack | None:
    return wound_track(one, track, is_gm, is_large=True)


def wounds_block(seen: AnyPerception, one: AnySeen, extras: CastExtras[Any, Any]) -> WoundsBlock:
    track = _large_track(one, seen.game.ruleset.track, seen.viewer.is_gm)
    tags = (*(tag for tag in shared_tags(seen, one) if not tag.condition), *extras.tags(seen, one))
    return WoundsBlock(
        health_of(one),
        tags,
        track,
        extras.under_track(seen, one) if track else None,
        condition_list(seen, one),
    )
