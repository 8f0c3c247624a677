"""The dialogs for a hex and for Medicine, which are opened from a sheet."""

from dataclasses import dataclass

from combat.rules.deadlands.health.medicine import Medicine
from combat.rules.deadlands.hexes.casting import Cast
from combat.rules.deadlands.perception.table import Perception
from combat.screens.deadlands.action_forms import HexForm, MedicineForm, TargetField
from combat.screens.dialog import Builders, Dialog, Request
from combat.screens.payload import Payload, command


@dataclass(frozen=True)
class HexDialog(Dialog):
    template = "deadlands/dialogs/hex.html"
    name: str
    cast: Payload
    form: HexForm


@dataclass(frozen=True)
class MedicineDialog(Dialog):
    template = "deadlands/dialogs/medicine.html"
    name: str
    treat: Payload
    form: MedicineForm


def _hex(request: Request[Perception]) -> HexDialog:
    seen = request.perception
    one = seen.combatants[request.controlled]
    hexes = tuple(spell.name for spell in one.sheet.hexes) if one.sheet else ()
    living = tuple((o.id, o.name) for o in seen.combatants.values() if not o.is_dead)
    form = HexForm(hexes, TargetField(living), seen.options.typed_dice)
    return HexDialog(one.name, command(Cast, who=one.id), form)


def _medicine(request: Request[Perception]) -> MedicineDialog:
    seen = request.perception
    one = seen.combatants[request.controlled]
    form = MedicineForm(seen.patients, seen.options.typed_dice)
    return MedicineDialog(one.name, command(Medicine, who=one.id), form)


DIALOGS: Builders = {"hex": _hex, "medicine": _medicine}
