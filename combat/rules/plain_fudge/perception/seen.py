"""A character, as far as a seat's sight of it goes."""

from dataclasses import dataclass

from combat.rules.engine import seen
from combat.rules.engine.viewer import Sight
from combat.rules.fudge.track import Track
from combat.rules.plain_fudge.sheet import Sheet
from combat.rules.plain_fudge.state import Combatant


@dataclass(frozen=True)
class Defences:
    """The skill is the one that it would roll against a blow: a weapon's, if both sides strike."""

    skill: str
    level: int
    factor: int
    shield: int


def _defences(one: Combatant) -> Defences:
    sheet = one.sheet
    is_simultaneous = sheet.settings.combat == "simultaneous"
    skill = one.answering_weapon.skill if is_simultaneous else sheet.defence
    return Defences(*sheet.trait(skill), one.defensive_factor, sheet.shield)


class Seen(seen.Seen[Sheet]):
    def __init__(self, one: Combatant, sight: Sight, track: Track) -> None:
        super().__init__(one, sight, track)
        self.defences = _defences(one) if sight >= Sight.DEFENCES else None
        self.boost = one.boost if sight >= Sight.SHEET else None
        self.yards = one.yards if sight >= Sight.SHEET else None
