"""The list of everyone at the table."""

from dataclasses import dataclass
from typing import Any

from combat.rules.engine.condition import Status
from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.seen import AnySeen
from combat.rules.fudge.track import Track
from combat.rules.memo import memoized
from combat.screens.fragment import Fragment
from combat.screens.game_screens import CastExtras
from combat.screens.shared.tags import Tag, shared_tags
from combat.screens.shared.wounds import WoundTrack, health_of, wound_track


@dataclass(frozen=True)
class CastRow(Fragment):
    template = "table/cast_row.html"
    who: str
    name: str
    status: Status
    health: str
    is_wounded: bool
    track: WoundTrack | None
    tags: tuple[Tag, ...]


@dataclass(frozen=True)
class CastList(Fragment):
    template = "table/cast_list.html"
    heroes_title: str
    heroes: tuple[CastRow, ...]
    foes: tuple[CastRow, ...]


def cast_list(seen: AnyPerception, extras: CastExtras[Any, Any]) -> CastList:
    track, is_gm = seen.game.ruleset.track, seen.viewer.is_gm
    sides: dict[str, list[CastRow]] = {"heroes": [], "foes": []}
    for one in seen.combatants.values():
        tags = shared_tags(seen, one) + extras.tags(seen, one)
        sides[one.side].append(_row(one, track, is_gm, tags))
    return CastList("roster", seen.game.wording.heroes, *map(tuple, sides.values()))


@memoized
def _row(one: AnySeen, track: Track, is_gm: bool, tags: tuple[Tag, ...]) -> CastRow:
    return CastRow(
        id=f"row-{one.id}",
        who=one.id,
        name=one.name,
        status=one.status,
        health=health_of(one),
        is_wounded=one.worst_wound is not None,
        track=wound_track(one, track, is_gm=is_gm),
        tags=tags,
    )
