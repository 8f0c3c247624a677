"""Bounty Points: their prices, and the award that can come with chips."""

from typing import Literal

from combat.rules.deadlands.chips.chip import Chip
from combat.rules.deadlands.chips.fate_chips import GiveChip
from combat.rules.deadlands.ruleset import MEDIOCRE, POOR
from combat.rules.deadlands.state import Play
from combat.rules.growth import awards, spending
from combat.rules.growth.prices import Extra, PriceList

PRICES = PriceList(
    field="bounty",
    point="Bounty Point",
    attributes=dict(enumerate((6, 12, 18, 24, 30, 36), POOR)),
    skills=dict(enumerate((2, 4, 6, 8, 10), MEDIOCRE)),
    trait_kinds={"skills": "skill", "hexes": "hex"},
    extras=(
        Extra("trick", "trick", 2, "gifts", "Trick: {}".format),
        Extra("specialty", "specialty", 3, "gifts", "Specialty: {}".format),
        Extra("small_gift", "small gift", 5, "gifts"),
        Extra("medium_gift", "medium gift", 8, "gifts"),
        Extra("large_gift", "large gift", 11, "gifts"),
    ),
)


class Award(awards.Award):
    chip: Chip | Literal["drawn"] | None = None  # one for each of them

    def is_empty(self) -> bool:
        return super().is_empty() and self.chip is None

    def run(self, play: Play) -> None:
        super().run(play)
        for who in dict.fromkeys(self.combatants) if self.chip else ():
            GiveChip(who=who, chip=None if self.chip == "drawn" else self.chip).run(play)


COMMANDS = (Award, *spending.COMMANDS)
