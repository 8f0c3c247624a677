"""A toy, as far as a seat's sight of it goes."""

from dataclasses import dataclass

from combat.rules.engine import seen
from combat.rules.engine.viewer import Sight
from combat.rules.fudge.track import Track
from combat.rules.toys.attacks.damage import known_reactions
from combat.rules.toys.characters.body_parts import hurt_parts
from combat.rules.toys.characters.sheet import Sheet
from combat.rules.toys.state import Combatant


@dataclass(frozen=True)
class Defences:
    skill: str
    level: int
    mobility: int
    durability: int


class Seen(seen.Seen[Sheet]):
    def __init__(self, one: Combatant, sight: Sight, track: Track) -> None:
        super().__init__(one, sight, track)
        sheet = one.sheet
        self.reactions = known_reactions(one, sight)
        defences = Defences(*sheet.trait(sheet.defence), sheet.level("Mobility"), one.durability)
        self.defences = defences if sight >= Sight.DEFENCES else None
        self.hurt_parts = hurt_parts(one) if sight >= Sight.SHEET else None
