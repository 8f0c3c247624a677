"""The field for a modifier to a roll."""

from dataclasses import dataclass

from combat.rules.toys.checks import Check
from combat.screens.field_limits import bounds
from combat.screens.fragment import Partial


@dataclass(frozen=True)
class ModifierField(Partial):
    template = "toys/modifier.html"
    limits = bounds(Check, "modifier")  # an attack's and a repair's are the same

    label: str = "Modifier"
