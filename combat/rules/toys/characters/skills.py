"""The skills that the table offers, and the count that a new toy is advised to keep to."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from combat.rules.engine.fields import fold
from combat.rules.toys.ruleset import (
    BRAWL,
    DODGE,
    FAIR,
    GOOD,
    GREAT,
    LADDER,
    MEDIOCRE,
    POOR,
    REPAIR,
)
from combat.rules.words import listed

USUAL_SKILL_PARTS = {
    **dict.fromkeys((BRAWL, "Fence", "Shoot", "Throw", "Block", REPAIR), ("arms",)),
    **dict.fromkeys(("Drive", "Tinker"), ("arms",)),
    **dict.fromkeys((DODGE, "Balance", "Jump", "Sneak"), ("legs",)),
    **dict.fromkeys(("Climb", "Swim"), ("arms", "legs")),
    **dict.fromkeys(("Notice", "Search", "Track", "Read"), ("head",)),
    "Haul": ("arms", "body"),
    "Squeeze": ("body",),
}
_USUAL = {fold(skill): parts for skill, parts in USUAL_SKILL_PARTS.items()}
# What does the work of a usual part on a toy that has none, in the singular and best first.
_STAND_INS = {
    "arms": ("arm", "hand", "claw", "paw", "tentacle"),
    "legs": ("leg", "feet", "foot", "wheel", "track", "tread", "paw", "wing", "fin"),
    "head": ("head", "face", "eye"),
    "body": ("body", "torso", "casing", "chassis", "shell"),
}
SUGGESTED = {GREAT: 1, GOOD: 3, FAIR: 5, MEDIOCRE: 7}


def _standing_in(usual: str, parts: Sequence[str]) -> list[str]:
    """By their last word, so that "left arm" and "right arm" are both arms."""
    for kind in _STAND_INS[usual]:
        if such := [
            part for part in parts if fold(part.split()[-1]) in map(fold, (kind, f"{kind}s"))
        ]:
            return such
    return []


def usual_parts(skill: str, parts: Sequence[str]) -> tuple[str, ...]:
    """Those of a toy's parts that a skill usually uses. "Cloth Repair" is like Repair."""
    usual = _USUAL.get(fold(REPAIR) if fold(REPAIR) in fold(skill) else fold(skill), ())
    return tuple(dict.fromkeys(part for one in usual for part in _standing_in(one, parts)))


class Allowance(NamedTuple):
    level: str
    suggested: int
    left: int  # below zero when there are too many


def allowances(skills: Mapping[str, int]) -> list[Allowance]:
    """Best first. Poor is what anyone has untrained, so it is not counted."""
    taken = Counter(level for level in skills.values() if level > POOR)
    return [
        Allowance(
            LADDER.word(level), suggested := SUGGESTED.get(level, 0), suggested - taken[level]
        )
        for level in sorted({*SUGGESTED, *taken}, reverse=True)
    ]


def advice(skills: Mapping[str, int]) -> str:
    """The count in words. It is a suggestion, so nothing is ever refused for it."""
    rows = allowances(skills)
    left = listed(f"{row.left} {row.level}" for row in rows if row.left > 0)
    over = listed(f"{-row.left} {row.level}" for row in rows if row.left < 0)
    said = [f"Skills left to pick: {left}."] if left else []
    said += [f"More than the game suggests: {over}."] if over else []
    return " ".join(said) or "The skills are just as the game suggests."
