"""The dialog for Medicine, which is opened from a sheet."""

from fractions import Fraction
from typing import NamedTuple

from combat.rules.deadlands.health.medicine import Medicine, Treated
from combat.rules.deadlands.perception.patients import Patient
from combat.rules.deadlands.perception.table import Perception
from combat.screens.deadlands.action_forms import MedicineForm
from combat.screens.deadlands.dialogs.rolls import Stakes, stakes
from combat.screens.deadlands.second_chance import SecondChanceOffer, offers_for
from combat.screens.dialog import Builders, Dialog, Request
from combat.screens.payload import Payload, command


class Treatment(NamedTuple):
    patient: Patient
    chance: Fraction | None
    note: str


class MedicineDialog(Dialog, kw_only=True):
    """Outside a fight it stays open, and each tap treats a wound."""

    template = "deadlands/dialogs/medicine.html"
    is_live = True
    rule = Treated.rule
    who: str
    name: str
    is_fight: bool
    form: MedicineForm
    treatments: tuple[Treatment, ...]
    stakes: Stakes
    second_chances: tuple[SecondChanceOffer, ...]

    @property
    def treat(self) -> Payload:
        return command(Medicine, who=self.who)


def _treatment(seen: Perception, who: str, patient: Patient) -> Treatment:
    terms = {"who": who, "target": patient.id, "level": patient.level}
    foretold = seen.preview({"do": Medicine.do, **terms})
    return Treatment(patient, foretold.odds[0].chance if foretold.odds else None, foretold.note)


def _medicine(request: Request[Perception]) -> MedicineDialog:
    seen = request.perception
    one = seen.combatants[request.controlled]
    friends_first = sorted(seen.patients, key=lambda patient: patient.side != one.side)
    return MedicineDialog(
        who=one.id,
        name=one.name,
        is_fight=seen.is_fight,
        form=MedicineForm(seen.patients, seen.options.typed_dice),
        treatments=tuple(_treatment(seen, one.id, patient) for patient in friends_first),
        stakes=stakes(request),
        second_chances=offers_for(seen, one.id),
    )


DIALOGS: Builders = {"medicine": _medicine}
