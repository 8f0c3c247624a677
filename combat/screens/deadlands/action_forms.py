"""The fields of each way to spend a complex action."""

from combat.rules.deadlands.attacks.attack import RANGES
from combat.rules.deadlands.attacks.hits import CALLED_PLACES
from combat.rules.deadlands.attacks.weapon_handling import QuickDraw
from combat.rules.deadlands.health.medicine import Medicine
from combat.rules.deadlands.initiative.complex_actions import ComplexAction
from combat.rules.deadlands.perception.action_options import DrawOption
from combat.rules.deadlands.perception.patients import Patient
from combat.rules.deadlands.ruleset import LADDER, MOST_COVER
from combat.rules.engine.fields import LONGEST_SENTENCE, MOST_BONUS
from combat.screens.deadlands.advantage import AdvantageField
from combat.screens.dialog import OnDemand
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, arguments, command
from combat.screens.shared.blow_field import BlowField
from combat.screens.shared.cover import CoverField
from combat.screens.shared.prompt import Targets

Names = tuple[tuple[str, str], ...]  # each with its id before it


class _Buttons(Partial):
    and_end_turn = arguments(ComplexAction, end_turn=True)

    label: str
    ends_turn: bool = False


class OtherButtons(_Buttons):
    template = "deadlands/actions/other_buttons.html"


class ActButtons(_Buttons):
    """The main button. An attack's ends the turn, as do all of the Marshal's, who has many."""

    template = "deadlands/actions/buttons.html"

    @property
    def others(self) -> OtherButtons:
        return OtherButtons(self.label, self.ends_turn)


class TargetField(Partial):
    """A target that may be left out."""

    template = "deadlands/actions/target_field.html"
    among: Names
    name: str = "target"
    label: str = "At"


class Adjustments(Partial):
    """What the Marshal may change about an attack."""

    template = "deadlands/actions/adjustments.html"
    advantage = AdvantageField()
    most_modifier = MOST_BONUS
    difficulties = tuple(LADDER.words)

    is_shot: bool


class ShootForm(Partial):
    template = "deadlands/actions/shoot.html"
    ranges = tuple((band, band.replace("_", "-").capitalize()) for band in RANGES)
    covers = tuple(zip(range(MOST_COVER + 1), ("No cover", "Cover +1", "Cover +2"), strict=True))
    places = tuple((place, place.capitalize()) for place in CALLED_PLACES)

    targets: Targets
    most_shots: int | None  # None for an aimed shot
    shots: int
    range: str  # offered first, where there is no floor to measure it
    cover: int  # as remembered
    cover_field: CoverField | None  # in its place, where the table works cover out
    may_call: bool
    spread: OnDemand | None
    takes_typed_dice: bool
    buttons: ActButtons
    adjustments: OnDemand | None


class Spread(Partial):
    """A flurry's further targets."""

    template = "deadlands/actions/spread.html"
    fields: tuple[TargetField, ...]


class StrikeForm(Partial):
    template = "deadlands/actions/strike.html"
    blow = BlowField()

    targets: Targets
    takes_typed_dice: bool
    buttons: ActButtons
    adjustments: OnDemand | None


class DrawForm(Partial):
    template = "deadlands/actions/draw.html"
    quick_draw = command(QuickDraw)

    option: DrawOption
    label: str
    is_quick_draw_wise: bool
    takes_typed_dice: bool


class ReloadForm(Partial):
    template = "deadlands/actions/reload.html"
    buttons: ActButtons


class MedicineForm(Partial):
    template = "deadlands/actions/medicine.html"
    buttons = ActButtons("Try Medicine")

    patients: tuple[Patient, ...]
    takes_typed_dice: bool
    is_in_bar: bool = False

    @staticmethod
    def treat(patient: Patient) -> Payload:
        return arguments(Medicine, target=patient.id, level=patient.level)


class OtherForm(Partial):
    template = "deadlands/actions/other.html"
    longest = LONGEST_SENTENCE

    target: TargetField
    buttons: ActButtons
