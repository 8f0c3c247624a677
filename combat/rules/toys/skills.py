"""The skills that the table offers, and the count that a new toy is advised to keep to."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from combat.rules.toys.levels import FAIR, GOOD, GREAT, LADDER, MEDIOCRE, POOR
from combat.rules.words import listed

BRAWL = "Brawl"
DODGE = "Dodge"
REPAIR = "Repair"
SKILLS = (
    *(BRAWL, "Fence", "Shoot", "Throw", DODGE, "Block", REPAIR),
    *("Balance", "Climb", "Jump", "Squeeze", "Swim", "Haul", "Drive"),
    *("Hide", "Sneak", "Play Dead", "Notice", "Search", "Track", "Scrounge", "Tinker"),
    *("Charm", "Command", "Comfort", "Frighten", "Courage", "House Lore", "Pet Handling", "Read"),
)
USUAL_SKILL_PARTS = {BRAWL: ("arms",), DODGE: ("legs",), REPAIR: ("arms",)}  # to start a builder
SUGGESTED = {GREAT: 1, GOOD: 3, FAIR: 5, MEDIOCRE: 7}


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
