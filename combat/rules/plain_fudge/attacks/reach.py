"""How far a weapon reaches, and how hard a shot is."""

from typing import NamedTuple

from combat.rules.plain_fudge.sheet import Weapon
from combat.rules.scenes.cover import NO_COVER, Cover

CLOSE = 2  # yards: near enough to lean over a fence
ARMS_LENGTH = 2.5  # between tokens that touch. The GM judges melee; a button warns at twice this
RANGES = ((1, "within range"), (2, "long range"), (4, "extreme range"))  # Fair, Good and Great


class Difficulty(NamedTuple):
    level: int
    range_words: str = ""
    cover: Cover = NO_COVER
    is_stated: bool = False

    @property
    def terms(self) -> tuple[str, ...]:
        if self.is_stated:
            return ("difficulty as stated",)
        return tuple(filter(None, (self.range_words, self.cover.remark)))


def farthest(weapon: Weapon) -> float:
    return weapon.range * RANGES[-1][0] if weapon.range else 2 * ARMS_LENGTH


def difficulty_at(weapon: Weapon, yards: float | None, cover: Cover) -> Difficulty | None:
    """None beyond its reach. With no floor to measure on, a shot is within range."""
    if yards is None:
        return Difficulty(cover.level, "", cover)
    for level, (times, words) in enumerate(RANGES):
        if round(yards, 2) <= times * (weapon.range or 0):
            return Difficulty(level + cover.level, words, cover)
    return None
