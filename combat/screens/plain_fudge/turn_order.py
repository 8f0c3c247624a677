"""The row of faces across the top of the table, in the order of their turns."""

from dataclasses import dataclass

from combat.rules.plain_fudge.perception.table import Perception
from combat.screens.fragment import Fragment, Partial
from combat.screens.shared.turn_order import TurnFace, turn_face, verdict


@dataclass(frozen=True)
class Places(Fragment):
    template = "fudge/places.html"
    faces: tuple[TurnFace, ...]
    is_fight: bool


def turn_order(seen: Perception) -> tuple[Partial, ...]:
    faces = tuple(turn_face(one, status) for one, status in seen.places)
    return verdict(seen), Places("places", faces, seen.is_fight)
