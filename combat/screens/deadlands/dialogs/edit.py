"""The form for a whole Deadlands sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from combat.rules.deadlands.attacks.weapons import SHIPPED_WEAPONS, Weapon, shipped_weapon
from combat.rules.deadlands.characters.sheet import MOST_BOXES, STRENGTH_FOR_LOAD, Hex, Quirk, Sheet
from combat.rules.deadlands.hexes.poker import HANDS
from combat.rules.deadlands.ruleset import FAIR, GOOD, GREAT, LADDER
from combat.screens.field_limits import bounds, options
from combat.screens.shared.dialogs import edit


class WeaponRow(NamedTuple):
    weapon: Weapon
    was: str = ""  # its name on the sheet, if it is there already


class SheetForm(edit.SheetForm[Sheet]):
    template = "deadlands/dialogs/edit.html"
    weapon_kinds = options(Weapon, "kind")[::-1]  # guns first
    starting_states = tuple(state for state in options(Weapon, "state") if state != "dropped")
    shots, rate, short_range = (bounds(Weapon, field) for field in ("shots", "rate", "range"))
    armour, bounty = bounds(Sheet, "armour"), bounds(Sheet, "bounty")
    most_boxes = MOST_BOXES
    poker_hands = HANDS
    new_hex = Hex.model_construct(name="", wind="1d6")
    new_quirk = Quirk.model_construct(name="")

    @property
    def suggested_levels(self) -> Sequence[int]:
        return GREAT, GOOD, GOOD, FAIR

    @property
    def weapons(self) -> list[WeaponRow]:
        return [WeaponRow(weapon, weapon.name) for weapon in self.sheet.weapons]

    @property
    def new_weapons(self) -> list[tuple[str, WeaponRow]]:
        """Each after the label of the button that adds it."""
        nameless = shipped_weapon("Revolver").model_copy(update={"name": ""})
        return [(one.name or "Another", WeaponRow(one)) for one in (*SHIPPED_WEAPONS, nameless)]

    @property
    def loads(self) -> list[tuple[str, str]]:
        heavier = (
            (load, f"{load.capitalize()}, needs {LADDER.word(strength)}")
            for load, strength in STRENGTH_FOR_LOAD.items()
        )
        return [("none", "Next to nothing"), *heavier]
