"""Experience points and their prices, and what a new character has for free."""

from typing import NamedTuple

from combat.rules.fudge.ladder import POOR, Ladder
from combat.rules.growth.prices import Extra, PriceList
from combat.rules.plain_fudge.settings.model import Settings
from combat.rules.plain_fudge.sheet import Sheet

LEGENDARY = 4
ATTRIBUTE_FACTOR = 3


def prices_for(ladder: Ladder) -> PriceList:
    """A level up to Fair costs 1, and each above it twice the last."""
    skills = {level: 1 << max(level, 0) for level in range(ladder.lowest + 1, ladder.highest + 1)}
    return PriceList(
        field="experience",
        point="experience point",
        attributes={level: ATTRIBUTE_FACTOR * price for level, price in skills.items()},
        skills=skills,
        trait_kinds={"skills": "skill"},
        approved_levels=tuple(range(LEGENDARY, ladder.highest + 1)),
        extras=(
            Extra("gift", "gift", 6, "gifts"),
            Extra("power", "power", 12, "powers", lambda name: {"name": name}),
        ),
    )


class Allowance(NamedTuple):
    of: str
    taken: int
    free: int


def free_attribute_levels(settings: Settings) -> int:
    stated = settings.attribute_levels
    return len(settings.attributes) // 2 if stated is None else stated


def starting_allowances(sheet: Sheet) -> tuple[Allowance, ...]:
    """Attributes count from Fair and skills from Poor. Each fault pays for one more gift."""
    settings = sheet.settings
    free = free_attribute_levels(settings)
    skills = sum(level - POOR for level in sheet.skills.values())
    return (
        Allowance("attribute levels", sum(sheet.attributes.values()), free),
        Allowance("skill levels", skills, settings.skill_levels),
        Allowance("gifts", len(sheet.gifts), settings.gifts + len(sheet.faults)),
    )
