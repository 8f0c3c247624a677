"""The facts for plain Fudge's rules page, from one campaign's settings."""

from collections.abc import Iterator
from itertools import pairwise
from typing import cast

from combat.rules.plain_fudge import damage, sheet
from combat.rules.plain_fudge.attacks import attempt, reach
from combat.rules.plain_fudge.growth import free_attribute_levels
from combat.rules.plain_fudge.settings.model import Settings, WoundLevel
from combat.screens.shared import rules_page


class RulesPage(rules_page.RulesPage):
    ranges = reach.RANGES
    warning_yards = 2 * reach.ARMS_LENGTH
    helpless = attempt.HELPLESS
    heavy_graze = damage.HEAVY_GRAZE
    unarmed_damage = sheet.UNARMED_DAMAGE

    @property
    def settings(self) -> Settings:
        return cast("type[sheet.Sheet]", self.game.types.sheet).settings

    @property
    def attribute_levels(self) -> int:
        return free_attribute_levels(self.settings)

    @property
    def wounds(self) -> Iterator[tuple[WoundLevel, str]]:
        """Each with the damage that deals it."""
        levels = self.settings.wounds
        for level, worse in pairwise(levels):
            most = worse.damage - 1
            yield level, f"{level.damage} to {most}" if most > level.damage else str(most)
        yield levels[-1], f"{levels[-1].damage} or more"
