"""What each Fate chip does, in words."""

from combat.rules.deadlands.chips.chip import Chip

ON_A_ROLL: dict[Chip, str] = {
    "white": "an Advantage, and two give +1",
    "red": "+2, and the Marshal draws a chip",
    "blue": "+2",
    "legend": "+3",
}
