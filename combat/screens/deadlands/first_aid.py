"""Between fights, the offer of Medicine to a player who knows it."""

from combat.rules.deadlands.health.healing import MEDICINE
from combat.rules.deadlands.perception.table import Perception
from combat.screens.fragment import Partial


class FirstAid(Partial):
    template = "deadlands/first_aid.html"
    who: str
    patients: tuple[str, ...]  # by name


def first_aid(seen: Perception) -> FirstAid | None:
    """Anyone may try from their sheet, and on foes too."""
    able = () if seen.viewer.is_gm else (one for one in seen.controlled if one.is_up)
    medic = next((one for one in able if one.sheet and MEDICINE in one.sheet.skills), None)
    if medic is None:
        return None
    names = dict.fromkeys(patient.name for patient in seen.patients if patient.side == medic.side)
    return FirstAid(medic.id, tuple(names)) if names else None
