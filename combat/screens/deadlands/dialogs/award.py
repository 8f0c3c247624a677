"""The chips that can come with an award."""

from msgspec.structs import replace

from combat.rules.deadlands.chips.fate_chips import KEPT_BETWEEN_SESSIONS
from combat.rules.deadlands.chips.pot import CHIPS
from combat.rules.deadlands.perception.table import Perception
from combat.screens.dialog import Builders, Request
from combat.screens.fragment import Partial
from combat.screens.shared.dialogs import growth


class ChipField(Partial):
    template = "deadlands/chip_field.html"
    colours = CHIPS
    kept = KEPT_BETWEEN_SESSIONS
    prefix: str
    is_closing: bool


def award_dialog(request: Request[Perception]) -> growth.AwardDialog:
    dialog = growth.award_dialog(request)
    return replace(dialog, more=ChipField(dialog.prefix, bool(dialog.closing)))


DIALOGS: Builders = {**growth.DIALOGS, "award": award_dialog}
