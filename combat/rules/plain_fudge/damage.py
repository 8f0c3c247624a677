"""From a relative degree and a damage factor to a wound."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from combat.rules.fudge.dice import BASE_DICE
from combat.rules.fudge.odds import dice, regroup
from combat.rules.plain_fudge.settings.model import Settings
from combat.rules.words import quoted

GRAZE = 1  # the highest relative degree that is one
HEAVY_GRAZE = 5  # the least factor with which it deals the second wound level, and not the first
MOST_POWER_DAMAGE = 99


def read_damage(written: str) -> str:
    """A power's, which is a number."""
    if not re.fullmatch(r"\+?[0-9]{1,2}", written):
        cause = f"{quoted(written)} is not damage. Use a number from 0 to {MOST_POWER_DAMAGE}."
        raise ValueError(cause)
    return str(int(written))


def rolled_damage(damage: int, faces: int) -> int:
    """The dice at most double a wound, never undo one, and make at most a point out of none."""
    return min(max(damage + faces, 1), 2 * damage) if damage > 0 else min(damage + faces, 1)


class DamageTable(NamedTuple):
    levels: tuple[tuple[int, str], ...]  # lightest first, each after the least damage for it
    has_grazes: bool
    is_rolled: bool

    @classmethod
    def of(cls, settings: Settings) -> "DamageTable":
        levels = tuple((level.damage, level.key) for level in settings.wounds)
        return cls(levels, settings.graze, settings.damage_roll)

    def wound_from(self, damage: int) -> str | None:
        return next((level for least, level in reversed(self.levels) if damage >= least), None)

    def is_graze(self, degree: int) -> bool:
        return self.has_grazes and degree <= GRAZE

    def graze_from(self, factor: int) -> str | None:
        return None if factor < 0 else self.levels[factor >= HEAVY_GRAZE][1]


@lru_cache(maxsize=4096)
def wound_chances(table: DamageTable, degree: int, factor: int) -> Mapping[str | None, Fraction]:
    """What a hit deals, before full boxes push it up."""
    if table.is_graze(degree):
        return {table.graze_from(factor): Fraction(1)}
    if not table.is_rolled:
        return {table.wound_from(degree + factor): Fraction(1)}
    return regroup(dice(BASE_DICE), lambda n: table.wound_from(rolled_damage(degree + factor, n)))
