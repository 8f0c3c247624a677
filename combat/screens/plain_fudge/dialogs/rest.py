"""For the GM: what rest would do for each of the wounded, and letting that time pass."""

from collections.abc import Sequence
from typing import NamedTuple

from combat.rules.commands.campaign import PassTime
from combat.rules.fudge.track import Track, Wound
from combat.rules.plain_fudge.healing import WEEK, after_rest, weeks_to_heal
from combat.rules.plain_fudge.perception.table import Perception
from combat.rules.words import listed
from combat.screens.dialog import Dialog, Request
from combat.screens.payload import Payload, command
from combat.screens.shared.face import Face, face_of


class Patient(NamedTuple):
    name: str
    face: Face
    now: str
    in_a_week: str
    weeks: int  # until it is unhurt


class Rest(Dialog):
    template = "fudge/dialogs/rest.html"
    is_live = True
    patients: tuple[Patient, ...]
    is_fight: bool

    @staticmethod
    def rest(weeks: int) -> Payload:
        return command(PassTime, seconds=weeks * WEEK)


def _in_words(track: Track, wounds: Sequence[Wound]) -> str:
    counts = reversed(track.counts(wounds).items())
    return listed(track.label(level) + f" ×{n}" * (n > 1) for level, n in counts if n) or "unhurt"


def rest(request: Request[Perception]) -> Rest:
    request.require_gm()
    seen, patients = request.perception, []
    track = seen.game.ruleset.track
    for one in seen.combatants.values():
        if one.sheet and one.wounds and not one.is_dead:
            boxes = one.sheet.wound_boxes
            later = after_rest(track, one.wounds, boxes, seen.clock + WEEK)
            weeks = weeks_to_heal(track, one.wounds, boxes, seen.clock)
            wounds = _in_words(track, one.wounds), _in_words(track, later)
            patients.append(Patient(one.name, face_of(one), *wounds, weeks))
    return Rest(tuple(patients), seen.is_fight)
