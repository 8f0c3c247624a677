"""A combatant's Fate chips: spending them, and the Marshal's giving them."""

from collections.abc import Mapping

from combat.rules.deadlands.chips.chip import Chip
from combat.rules.deadlands.chips.coincidence import SIZES, Coincidence
from combat.rules.deadlands.chips.fate_chips import GiveChip, SpendChip, TakeBackChips
from combat.rules.deadlands.chips.pot import CHIPS
from combat.rules.deadlands.perception.purse import ChipStack
from combat.rules.deadlands.perception.seen import Seen
from combat.rules.deadlands.perception.table import Perception
from combat.screens.deadlands.chip_effects import ON_A_ROLL
from combat.screens.deadlands.chip_save import ChipSaveOffer
from combat.screens.deadlands.second_chance import SecondChanceOffer, offers_for
from combat.screens.dialog import Dialog, Request
from combat.screens.payload import Payload, command
from combat.screens.shared.choices import Option


class ChipsDialog(Dialog, kw_only=True):
    template = "deadlands/dialogs/chips.html"
    is_live = True
    colours = CHIPS
    on_a_roll = ON_A_ROLL
    one: Seen
    saves: tuple[ChipSaveOffer, ...]
    second_chances: tuple[SecondChanceOffer, ...]
    purse: tuple[ChipStack, ...]
    pot: Mapping[Chip, int] | None  # these two are for the Marshal
    marshal_chips: tuple[Chip, ...] | None

    def stake(self, chip: Chip) -> Payload:
        return command(SpendChip, who=self.one.id, chip=chip, on="roll")

    def recover(self, chip: Chip) -> Payload:
        return command(SpendChip, who=self.one.id, chip=chip, on="scratches")

    def discard(self, chip: Chip) -> Payload:
        return command(SpendChip, who=self.one.id, chip=chip, on="nothing")

    @property
    def coincidence(self) -> Payload:
        return command(Coincidence, who=self.one.id)

    @property
    def coincidences(self) -> list[Option]:
        """The sizes that its chips would buy."""
        held = {stack.colour for stack in self.purse}
        return [
            (c, f"{size.capitalize()}, for a {c} chip") for c, size in SIZES.items() if c in held
        ]

    @property
    def take_back(self) -> Payload:
        return command(TakeBackChips, who=self.one.id)

    @property
    def draw(self) -> Payload:
        return command(GiveChip, who=self.one.id)

    def give(self, chip: Chip) -> Payload:
        return command(GiveChip, who=self.one.id, chip=chip)


def chips_dialog(request: Request[Perception]) -> ChipsDialog:
    seen = request.perception
    one = seen.find(request.controlled)
    return ChipsDialog(
        one=one,
        saves=tuple(map(ChipSaveOffer, seen.chip_saves(one))),
        second_chances=offers_for(seen, one.id),
        purse=seen.purse(one),
        pot=seen.pot,
        marshal_chips=seen.marshal_chips,
    )
