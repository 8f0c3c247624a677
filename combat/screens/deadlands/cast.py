"""What Deadlands adds wherever a character is shown."""

from combat.rules.deadlands.chips.chip import Chip
from combat.rules.deadlands.perception.seen import Seen, SeenWeapon
from combat.rules.deadlands.perception.table import Perception
from combat.rules.memo import memoized
from combat.rules.playing_cards import BLACK_JOKER, RED_JOKER
from combat.rules.words import counted
from combat.screens.fragment import Partial
from combat.screens.game_screens import CastExtras
from combat.screens.shared.tags import Tag

_HOLDING = Tag("holding", "gold")
_JOKER_DIE: dict[str | None, Tag] = {RED_JOKER: Tag("+ Joker die"), BLACK_JOKER: Tag("− Joker die")}


class HealingTimes(Partial):
    """In seconds from now."""

    template = "deadlands/healing_times.html"
    next_scratch: int | None
    next_roll: int | None


class Gear(Partial):
    template = "deadlands/gear.html"
    who: str
    weapons: tuple[SeenWeapon, ...]
    chips: tuple[Chip, ...]
    staked: int


def _tags(seen: Perception, one: Seen) -> tuple[Tag, ...]:
    tags: tuple[Tag, ...] = (_HOLDING,) if one.id in seen.holding else ()
    if joker := _JOKER_DIE.get(seen.face_up.get(one.id)):
        tags += (joker,)
    if one.wound_dice and one.is_up:
        tags += (Tag(counted(one.wound_dice, "wound die", "wound dice")),)
    return tags


def _healing_times(seen: Perception, one: Seen) -> HealingTimes:
    times = one.scratch_heals_at, one.healing_roll_at
    return HealingTimes(*(time and time - seen.clock for time in times))


@memoized
def _gear(one: Seen) -> Gear:
    return Gear(one.id, one.weapons, one.chips or (), len(one.staked or ()))


CAST_EXTRAS = CastExtras(tags=_tags, under_track=_healing_times, own_foot=_gear)
