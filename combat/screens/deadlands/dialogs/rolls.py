"""What Deadlands adds to the roll dialog, and a roll against someone."""

from dataclasses import dataclass

from combat.rules.deadlands.checks import Check
from combat.rules.deadlands.chips.chip import Chip
from combat.rules.deadlands.chips.fate_chips import SpendChip, TakeBackChips
from combat.rules.deadlands.contests import Contest
from combat.rules.deadlands.perception.seen import Seen
from combat.rules.deadlands.perception.table import Perception
from combat.rules.deadlands.ruleset import RULESET
from combat.screens.deadlands.advantage import AdvantageField
from combat.screens.dialog import Dialog, Request
from combat.screens.field_limits import longest
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, command
from combat.screens.shared.choices import Option, trait_options
from combat.screens.shared.dialogs.actions import RollDialog, roll_dialog


@dataclass(frozen=True)
class RollOptions(Partial):
    template = "deadlands/roll_options.html"
    advantage = AdvantageField()
    longest_effect = longest(Check, "extra_effect")
    who: str
    chips: tuple[Chip, ...]  # one of each colour in the purse
    staked: tuple[Chip, ...]

    def stake(self, chip: Chip) -> Payload:
        return command(SpendChip, who=self.who, chip=chip, on="roll")

    @property
    def take_back(self) -> Payload:
        return command(TakeBackChips, who=self.who)


@dataclass(frozen=True, kw_only=True)
class ContestDialog(Dialog):
    template = "deadlands/dialogs/contest.html"
    is_live = True
    advantage = AdvantageField()
    their_usual_trait = "Perception"
    one: Seen
    traits: tuple[str, ...]
    opponents: tuple[Option, ...]
    their_traits: tuple[str, ...]
    has_typed_dice: bool

    @property
    def roll(self) -> Payload:
        return command(Contest, who=self.one.id)


def roll_with_options(request: Request[Perception]) -> RollDialog:
    seen = request.perception
    one = seen.find(request.controlled)
    chips = tuple(stack.colour for stack in seen.purse(one))
    return roll_dialog(request, RollOptions(one.id, chips, one.staked or ()))


def contest_dialog(request: Request[Perception]) -> ContestDialog:
    seen = request.perception
    one, everyone = seen.find(request.controlled), seen.combatants.values()
    others = (other for other in everyone if other.id != one.id and not other.is_dead)
    return ContestDialog(
        one=one,
        traits=trait_options(RULESET, [one]),
        opponents=tuple((other.id, other.name) for other in others),
        their_traits=trait_options(RULESET, everyone),
        has_typed_dice=seen.options.typed_dice,
    )
