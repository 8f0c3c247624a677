"""What plain Fudge adds wherever a character is shown."""

from combat.rules.plain_fudge.perception.seen import Seen
from combat.rules.plain_fudge.perception.table import Perception
from combat.rules.words import signed
from combat.screens.fragment import Partial
from combat.screens.game_screens import CastExtras
from combat.screens.shared.tags import Tag


class Points(Partial):
    template = "fudge/points.html"
    points: int


def _points(one: Seen) -> Points | None:
    return Points(one.sheet.fudge_points) if one.sheet and one.sheet.fudge_points else None


def _tags(seen: Perception, one: Seen) -> tuple[Tag, ...]:
    tags = []
    if one.is_up and one.worst_wound:
        penalty = seen.settings.penalties()[one.worst_wound]
        tags += [Tag(f"{signed(penalty)} on rolls", "bad")] if penalty else []
    if one.boost:
        tags.append(Tag(f"{signed(one.boost)} on the next roll", "gold"))
    return tuple(tags)


CAST_EXTRAS = CastExtras(tags=_tags, own_foot=_points)
