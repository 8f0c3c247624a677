"""The field for a modifier to a roll."""

from combat.rules.commands.checks import Check
from combat.screens.field_limits import bounds
from combat.screens.fragment import Partial


class ModifierField(Partial):
    template = "table/modifier_field.html"
    limits = bounds(Check, "modifier")  # an attack's is the same

    label: str = "Modifier"
