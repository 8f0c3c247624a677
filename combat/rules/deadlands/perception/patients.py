"""The wounds that Medicine could be tried on."""

from dataclasses import dataclass

from combat.rules.deadlands.health.healing import treatable
from combat.rules.deadlands.ruleset import TRACK
from combat.rules.deadlands.state import State
from combat.rules.engine.viewer import Viewer


@dataclass(frozen=True)
class Patient:
    """Someone, with one level of wound."""

    id: str
    name: str
    side: str
    level: str
    label: str


def patients(state: State, viewer: Viewer) -> tuple[Patient, ...]:
    return tuple(
        Patient(one.id, one.name, one.sheet.side, level, TRACK.label(level))
        for one in state.combatants.values()
        if one.wounds and viewer.sight(one)
        for level in dict.fromkeys(wound.level for wound in treatable(state, one, viewer))
    )
