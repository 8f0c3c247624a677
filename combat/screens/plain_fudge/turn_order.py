"""The row of faces across the top of the table, in the order of their turns."""

from combat.rules.plain_fudge.perception.seen import Seen
from combat.rules.plain_fudge.perception.table import Perception
from combat.screens.fragment import Fragment, Partial
from combat.screens.shared.face import Face, face_of
from combat.screens.shared.ranked_turns.order import with_groups
from combat.screens.shared.turn_order import turn_face, verdict


class Piece(Partial):
    template = "fudge/piece.html"
    face: Face


class Places(Fragment):
    template = "fudge/places.html"
    places: tuple[Fragment, ...]
    is_fight: bool


def _piece(one: Seen) -> Piece:
    return Piece(face_of(one))


def turn_order(seen: Perception) -> tuple[Partial, ...]:
    places = tuple(with_groups(seen.places, turn_face, _piece))
    return verdict(seen), Places("places", places, seen.is_fight)
