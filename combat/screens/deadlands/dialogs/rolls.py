"""What Deadlands adds to the dialogs that roll."""

from combat.rules.deadlands.checks import Check
from combat.rules.deadlands.chips.chip import Chip
from combat.rules.deadlands.chips.fate_chips import SpendChip, TakeBackChips
from combat.rules.deadlands.perception.table import Perception
from combat.screens.deadlands.advantage import AdvantageField
from combat.screens.dialog import Dialog, Request
from combat.screens.field_limits import longest
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, command
from combat.screens.shared.dialogs.actions import CheckDialog, check_dialog
from combat.screens.shared.dialogs.contest import contest_dialog


class Stakes(Partial):
    """Chips for the next roll."""

    template = "deadlands/stakes.html"
    who: str
    chips: tuple[Chip, ...]  # one of each colour in the purse
    staked: tuple[Chip, ...]

    def stake(self, chip: Chip) -> Payload:
        return command(SpendChip, who=self.who, chip=chip, on="roll")

    @property
    def take_back(self) -> Payload:
        return command(TakeBackChips, who=self.who)


class RollOptions(Partial):
    template = "deadlands/roll_options.html"
    advantage = AdvantageField()
    longest_effect = longest(Check, "extra_effect")
    stakes: Stakes
    has_difficulty: bool


def stakes(request: Request[Perception]) -> Stakes:
    seen = request.perception
    one = seen.find(request.controlled)
    return Stakes(one.id, tuple(stack.colour for stack in seen.purse(one)), one.staked or ())


def check_with_options(request: Request[Perception]) -> CheckDialog:
    return check_dialog(request, RollOptions(stakes(request), has_difficulty=True))


def contest_with_options(request: Request[Perception]) -> Dialog:
    if not request.query.get("who"):
        return contest_dialog(request)
    return contest_dialog(request, RollOptions(stakes(request), has_difficulty=False))
