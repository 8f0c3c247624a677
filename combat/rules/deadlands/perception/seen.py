"""A Deadlands combatant, as far as a seat's sight of it goes."""

from dataclasses import dataclass
from functools import lru_cache

from combat.rules.deadlands.attacks.weapons import WeaponState
from combat.rules.deadlands.characters.sheet import Sheet
from combat.rules.deadlands.rolls import wound_dice
from combat.rules.deadlands.state import Combatant
from combat.rules.engine import seen
from combat.rules.engine.viewer import Sight
from combat.rules.fudge.track import Track


@dataclass(frozen=True)
class SeenWeapon:
    name: str
    state: WeaponState
    loaded: int | None = None  # both are None for a melee weapon, and for a foe's
    shots: int | None = None


@dataclass(frozen=True)
class Defences:
    parry: int
    health: int
    armour: int


# Most combatants have the same few, so one copy serves every table.
_weapon, _defences = lru_cache(maxsize=512)(SeenWeapon), lru_cache(maxsize=512)(Defences)


class Seen(seen.Seen[Sheet]):
    def __init__(self, one: Combatant, sight: Sight, track: Track) -> None:
        super().__init__(one, sight, track)
        sheet, knows_sheet = one.sheet, sight >= Sight.SHEET
        self.weapons = _carried(one) if knows_sheet else _in_hand(one)
        defences = _defences(sheet.parry, sheet.attributes["Health"], one.armour)
        self.defences = defences if sight >= Sight.DEFENCES else None
        self.wound_dice = wound_dice(one) if knows_sheet else None
        self.keeps_best = one.keeps_best if knows_sheet else None
        self.scratch_heals_at = one.scratch_heals_at if knows_sheet else None
        self.healing_roll_at = one.healing_roll_at if knows_sheet else None
        self.chips = one.chips if self.is_controlled else None
        self.staked = one.staked if self.is_controlled else None


def _in_hand(one: Combatant) -> tuple[SeenWeapon, ...]:
    return tuple(_weapon(name, "drawn") for name, w in one.weapons.items() if w.state == "drawn")


def _carried(one: Combatant) -> tuple[SeenWeapon, ...]:
    weapons = []
    for weapon in one.sheet.weapons:
        carried = one.weapons[weapon.name]
        rounds = (carried.loaded, weapon.shots) if weapon.is_ranged else (None, None)
        weapons.append(_weapon(weapon.name, carried.state, *rounds))
    return tuple(weapons)
