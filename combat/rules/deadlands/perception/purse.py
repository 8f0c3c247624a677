"""The Fate chips that a combatant can spend."""

from collections import Counter
from dataclasses import dataclass

from combat.rules.deadlands.chips import fate_chips
from combat.rules.deadlands.chips.chip import Chip
from combat.rules.deadlands.state import Combatant, State


@dataclass(frozen=True)
class ChipStack:
    colour: Chip
    count: int
    recovers: int  # the Scratches that one of them would take off


def chip_stacks(state: State, one: Combatant) -> tuple[ChipStack, ...]:
    return tuple(
        ChipStack(colour, count, len(fate_chips.recovered(one, colour)))
        for colour, count in Counter(fate_chips.purse(state, one)).items()
    )
