"""What Accursed Toys adds wherever a toy is shown."""

from combat.rules.engine.condition import Status
from combat.rules.toys.characters.body_parts import penalty
from combat.rules.toys.perception.seen import Seen
from combat.rules.toys.perception.table import Perception
from combat.rules.words import signed
from combat.screens.fragment import Partial
from combat.screens.game_screens import CastExtras
from combat.screens.shared.tags import Tag


class Figure(Partial):
    """A toy sewn together from the parts on its sheet, with the hurt ones torn."""

    template = "toys/figure.html"
    name: str
    status: Status
    parts: tuple[str, ...]
    hurt_parts: tuple[tuple[str, int], ...]  # each with its Deep wounds
    materials: tuple[str, ...]

    penalty = staticmethod(penalty)


class FindMender(Partial):
    template = "toys/find_mender.html"
    who: str


def _tags(seen: Perception, one: Seen) -> tuple[Tag, ...]:
    if one.is_dead or not one.hurt_parts:
        return ()
    return tuple(Tag(f"{part} {signed(penalty(n))}", "bad") for part, n in one.hurt_parts.items())


def _figure(seen: Perception, one: Seen) -> Figure | None:
    if one.sheet is None:
        return None
    hurt = tuple((one.hurt_parts or {}).items())
    return Figure(one.name, one.status, one.sheet.parts, hurt, one.sheet.materials)


def _find_mender(one: Seen) -> FindMender | None:
    return FindMender(one.id) if one.worst_wound and not one.is_dead else None


CAST_EXTRAS = CastExtras(tags=_tags, under_track=_figure, own_foot=_find_mender)
