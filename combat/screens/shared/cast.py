"""The list of everyone at the table, by side. A group is one row until it is opened."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from combat.rules.commands.conditions import RemoveCondition
from combat.rules.engine.condition import Status
from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.seen import AnySeen
from combat.rules.fudge.track import Track
from combat.rules.memo import memoized_latest
from combat.screens.fragment import Fragment
from combat.screens.game_screens import CastExtras
from combat.screens.payload import Payload, command
from combat.screens.shared.face import Face, face_of
from combat.screens.shared.groups import GroupButtons, group_buttons, group_key, how_they_fare
from combat.screens.shared.tags import Tag, shared_tags
from combat.screens.shared.wounds import WoundTrack, health_of, wound_track

_Tags = tuple[tuple[Tag, ...], tuple[Tag, ...]]  # those of every game, and the game's own


class CastRow(Fragment):
    template = "table/cast_row.html"
    who: str
    name: str
    face: Face
    status: Status
    health: str
    is_wounded: bool
    track: WoundTrack | None
    tags: tuple[Tag, ...]
    is_gm: bool

    def end(self, tag: Tag) -> Payload | None:
        """The GM taps a condition to end it."""
        may_end = self.is_gm and tag.condition
        return command(RemoveCondition, who=self.who, name=tag.condition) if may_end else None


class GroupHeading(Fragment):
    template = "table/cast_group_heading.html"
    name: str
    count: int
    face: Face
    health: str
    tags: tuple[Tag, ...]


class GroupFoot(Fragment):
    template = "table/cast_group_foot.html"
    buttons: GroupButtons


class CastGroup(Fragment):
    template = "table/cast_group.html"
    heading: GroupHeading
    buttons: GroupFoot | None
    rows: tuple[CastRow, ...]


class CastSide(Fragment):
    template = "table/cast_side.html"
    title: str
    rows: tuple[CastRow | CastGroup, ...]
    is_optional: bool  # it takes no room while it is empty


class CastList(Fragment):
    template = "table/cast_list.html"
    sides: tuple[CastSide, ...]


def cast_list(seen: AnyPerception, extras: CastExtras[Any, Any]) -> CastList:
    titles = {"heroes": seen.game.wording.heroes, "foes": "Foes", "bystanders": "Bystanders"}
    sides: dict[str, dict[tuple[str, str], list[AnySeen]]] = {side: {} for side in titles}
    for one in seen.combatants.values():
        key = group_key(one)
        sides[one.side].setdefault((key, "" if key else one.id), []).append(one)
    return CastList(
        "roster",
        tuple(
            CastSide(
                f"cast-{side}",
                titles[side],
                tuple(_entry(seen, extras, members) for members in groups.values()),
                is_optional=side == "bystanders",
            )
            for side, groups in sides.items()
        ),
    )


def _entry(
    seen: AnyPerception, extras: CastExtras[Any, Any], members: Sequence[AnySeen]
) -> CastRow | CastGroup:
    """One who is alone in sight is a plain row, so that nothing hints at the rest."""
    track, is_gm = seen.game.ruleset.track, seen.viewer.is_gm
    first = members[0]
    if len(members) == 1:
        return _row(first, track, is_gm, shared_tags(seen, first) + extras.tags(seen, first))
    tags = tuple((shared_tags(seen, one), extras.tags(seen, one)) for one in members)
    return _group(first, tuple(members[1:]), track, is_gm, tags)


@memoized_latest
def _group(
    first: AnySeen, rest: tuple[AnySeen, ...], track: Track, is_gm: bool, tags: tuple[_Tags, ...]
) -> CastGroup:
    members, key = (first, *rest), group_key(first)
    tagged = dict(zip(members, tags, strict=True))
    rows = [_row(one, track, is_gm, shared + own) for one, (shared, own) in tagged.items()]
    heading = GroupHeading(
        f"group-heading-{key}",
        first.group,
        len(rows),
        face_of(first),
        how_they_fare(members),
        _tags_of_group(tagged),
    )
    buttons = GroupFoot(f"group-buttons-{key}", group_buttons(members)) if is_gm else None
    return CastGroup(f"group-{key}", heading, buttons, tuple(rows))


def _tags_of_group(members: Mapping[AnySeen, _Tags]) -> tuple[Tag, ...]:
    """The marks and conditions of those still at it, each with how many have it, unless all do."""
    able = [shared for one, (shared, _) in members.items() if one.is_up and not one.gave_up]
    counts = Counter(tag for shared in able for tag in dict.fromkeys(shared))
    return tuple(
        tag if count == len(members) else Tag(f"{tag.words} ×{count}", tag.tone)
        for tag, count in counts.items()
    )


@memoized_latest
def _row(one: AnySeen, track: Track, is_gm: bool, tags: tuple[Tag, ...]) -> CastRow:
    return CastRow(
        id=f"row-{one.id}",
        who=one.id,
        name=one.name,
        face=face_of(one),
        status=one.status,
        health=health_of(one),
        is_wounded=one.worst_wound is not None,
        track=wound_track(one, track, is_gm),
        tags=tags,
        is_gm=is_gm,
    )
