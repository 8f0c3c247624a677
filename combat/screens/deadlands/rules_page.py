"""The tables on the Deadlands rules page."""

from collections.abc import Iterator

from combat.rules.deadlands.attacks.weapons import SHIPPED_WEAPONS
from combat.rules.deadlands.characters import creation
from combat.rules.deadlands.characters.sheet import STRENGTH_FOR_LOAD
from combat.rules.deadlands.characters.skills import SKILL_GROUPS
from combat.rules.deadlands.chips import fate_chips
from combat.rules.deadlands.chips.pot import CHIPS
from combat.rules.deadlands.health import damage, healing
from combat.rules.deadlands.hexes.poker import HANDS
from combat.rules.deadlands.ruleset import LADDER, SUPERB, TERRIBLE
from combat.screens.deadlands.chip_effects import ON_A_ROLL
from combat.screens.shared import rules_page


class RulesPage(rules_page.RulesPage):
    skill_budget = creation.SKILL_BUDGET
    skill_groups = tuple(SKILL_GROUPS)
    weapons = SHIPPED_WEAPONS
    healing_difficulty = healing.DIFFICULTY
    poker_hands = HANDS
    loads = STRENGTH_FOR_LOAD

    def card_worth(self, card: str) -> str:
        return LADDER.word(creation.card_level(card))

    def damage_rows(self) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Each Health, with the least damage that causes each wound."""
        for health in range(TERRIBLE, SUPERB + 1):
            yield LADDER.word(health), tuple(map(LADDER.word, damage.thresholds(health)))

    def chip_rows(self) -> Iterator[tuple[str, ...]]:
        for chip in CHIPS:
            counts = fate_chips.WOUND_LEVELS[chip], fate_chips.SCRATCHES[chip]
            said = ("All" if count == fate_chips.ALL else str(count) for count in counts)
            yield chip.capitalize(), ON_A_ROLL[chip], *said
