"""A weapon in one line: its skill, its damage factor and its range."""

from combat.rules.plain_fudge.sheet import Sheet, Weapon
from combat.screens.fragment import Partial


class WeaponLine(Partial):
    template = "fudge/weapon_line.html"
    name: str
    skill: str
    level: str
    factor: int
    range: float | None


def weapon_line(sheet: Sheet, weapon: Weapon) -> WeaponLine:
    skill, level = sheet.trait(weapon.skill)
    word = sheet.ruleset.ladder.word(level)
    return WeaponLine(weapon.name, skill, word, sheet.offensive_factor(weapon), weapon.range)
