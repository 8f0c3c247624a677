"""The dialog for Medicine, which is opened from a sheet."""

from dataclasses import dataclass

from combat.rules.deadlands.health.medicine import Medicine
from combat.rules.deadlands.perception.table import Perception
from combat.screens.deadlands.action_forms import MedicineForm
from combat.screens.dialog import Builders, Dialog, Request
from combat.screens.payload import Payload, command


@dataclass(frozen=True)
class MedicineDialog(Dialog):
    template = "deadlands/dialogs/medicine.html"
    name: str
    treat: Payload
    form: MedicineForm


def _medicine(request: Request[Perception]) -> MedicineDialog:
    seen = request.perception
    one = seen.combatants[request.controlled]
    form = MedicineForm(seen.patients, seen.options.typed_dice)
    return MedicineDialog(one.name, command(Medicine, who=one.id), form)


DIALOGS: Builders = {"medicine": _medicine}
