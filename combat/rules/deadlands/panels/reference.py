"""The game's fixed tables, for the templates that show or offer them."""

from combat.rules.deadlands.attacks.weapons import SHIPPED_WEAPONS
from combat.rules.deadlands.characters import creation
from combat.rules.deadlands.characters.sheet import STRENGTH_FOR_LOAD
from combat.rules.deadlands.characters.skills import SKILL_GROUPS
from combat.rules.deadlands.chips import fate_chips
from combat.rules.deadlands.chips.pot import CHIPS
from combat.rules.deadlands.health import damage, healing
from combat.rules.deadlands.hexes import poker
from combat.rules.deadlands.initiative import cards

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
    "chip_wound_levels": fate_chips.WOUND_LEVELS,
    "chip_scratches": fate_chips.SCRATCHES,
    "thresholds": damage.thresholds,
    "healing_difficulty": healing.DIFFICULTY,
}
