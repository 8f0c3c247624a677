"""The offer to soften a fresh wound with a Fate chip."""

from combat.rules.deadlands.chips.chip import Chip
from combat.rules.deadlands.chips.fate_chips import SpendChip
from combat.rules.deadlands.perception.chip_saves import ChipSave
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, command


class ChipSaveOffer(Partial):
    template = "deadlands/chip_save.html"
    save: ChipSave

    def spend(self, chip: Chip) -> Payload:
        return command(SpendChip, who=self.save.who, chip=chip, on="wound", blow=self.save.blow)
