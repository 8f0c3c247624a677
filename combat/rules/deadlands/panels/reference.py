"""The game's fixed tables, for the templates that show or offer them."""

from combat.rules.deadlands import cards, chips, creation, damage, healing, poker
from combat.rules.deadlands.pot import CHIPS
from combat.rules.deadlands.sheet import STRENGTH_FOR_LOAD
from combat.rules.deadlands.skills import SKILL_GROUPS
from combat.rules.deadlands.weapons import SHIPPED_WEAPONS

REFERENCE = {
    "deck": cards.DECK,
    "pips": cards.PIPS,
    "card_name": cards.card_name,
    "short_name": cards.short_name,
    "card_level": creation.card_level,
    "discardable": creation.discardable,
    "skill_groups": SKILL_GROUPS,
    "skill_budget": creation.SKILL_BUDGET,
    "weapons": [weapon.model_dump() for weapon in SHIPPED_WEAPONS],
    "loads": STRENGTH_FOR_LOAD,
    "poker_hands": poker.HANDS,
    "chips": CHIPS,
    "chip_on_a_roll": {
        "white": "an Advantage, and two give +1",
        "red": "+2, and the Marshal draws a chip",
        "blue": "+2",
        "legend": "+3",
    },
    "chip_wound_levels": chips.WOUND_LEVELS,
    "chip_scratches": chips.SCRATCHES,
    "thresholds": damage.thresholds,
    "healing_difficulty": healing.DIFFICULTY,
}
