"""The GM gives a toy a wound, or moves one to another part."""

from combat.rules.toys.attacks.reactions import DAMAGE_TYPES
from combat.rules.toys.characters.body_parts import GiveWound, MoveWound
from combat.rules.toys.perception.seen import Seen
from combat.rules.toys.perception.table import Perception
from combat.rules.toys.ruleset import TRACK
from combat.screens.dialog import Dialog, Request
from combat.screens.payload import Payload, command
from combat.screens.shared.wounds import WoundsBlock, health_of, wounds_block
from combat.screens.toys.cast import CAST_EXTRAS


class WoundWhom(Dialog):
    template = "toys/wound_whom.html"
    is_live = True
    toys: tuple[Seen, ...]

    health_of = staticmethod(health_of)


class WoundDialog(Dialog):
    template = "toys/dialogs/wound.html"
    is_live = True
    track = TRACK
    damage_types = DAMAGE_TYPES
    one: Seen
    wounds: WoundsBlock

    @property
    def give(self) -> Payload:
        return command(GiveWound, who=self.one.id)

    def move(self, part: str, to: str) -> Payload:
        return command(MoveWound, who=self.one.id, part=part, to=to)


def wound_dialog(request: Request[Perception]) -> WoundDialog | WoundWhom:
    request.require_gm()
    seen = request.perception
    if not request.query.get("who"):
        return WoundWhom(tuple(one for one in seen.combatants.values() if not one.is_dead))
    one = seen.find(request.who)
    return WoundDialog(one, wounds_block(seen, one, CAST_EXTRAS))
