"""The fresh wounds that a Fate chip could still soften."""

from combat.rules.deadlands.chips import fate_chips
from combat.rules.deadlands.chips.chip import Chip
from combat.rules.deadlands.health.blows import fresh_blows
from combat.rules.deadlands.health.damage import label_of
from combat.rules.deadlands.perception.overruling import marks_after
from combat.rules.deadlands.ruleset import TRACK
from combat.rules.deadlands.state import Combatant, State
from combat.rules.value import Value


class ChipSave(Value):
    who: str
    name: str
    blow: int
    wound: str
    landed: str  # what the track shows, which is worse if the wound overflowed
    is_scratch: bool
    is_grave: bool
    results: tuple[tuple[Chip, str], ...]  # what each chip that would help makes of it


def chip_saves(state: State, one: Combatant) -> tuple[ChipSave, ...]:
    """Worst first."""
    if not (one.blows and (purse := dict.fromkeys(fate_chips.purse(state, one)))):
        return ()
    saves = []
    for index, blow in fresh_blows(state, one).items():
        changes = ((chip, fate_chips.softened(one, index, chip)) for chip in purse)
        if results := tuple((chip, marks_after(to)) for chip, to in changes if to):
            saves.append(
                ChipSave(
                    who=one.id,
                    name=one.name,
                    blow=index,
                    wound=label_of(blow.dealt),
                    landed=label_of(blow.landed),
                    is_scratch=blow.landed == "scratch",
                    is_grave=one.seat is not None and TRACK.is_disabling(blow.landed),
                    results=results,
                )
            )
    return tuple(saves)
