"""The dialogs that roll, each with a Fudge point on offer."""

from combat.rules.plain_fudge.perception.table import Perception
from combat.screens.dialog import Builders, Request
from combat.screens.plain_fudge.fudge_points import Boost, boost
from combat.screens.shared.dialogs.actions import check_dialog, roll_dialog
from combat.screens.shared.dialogs.contest import contest_dialog


def _boost(request: Request[Perception]) -> Boost | None:
    return boost(request.perception.find(request.controlled)) if request.query.get("who") else None


DIALOGS: Builders = {
    "roll": lambda request: roll_dialog(request, _boost(request)),
    "check": lambda request: check_dialog(request, _boost(request)),
    "contest": lambda request: contest_dialog(request, _boost(request)),
}
