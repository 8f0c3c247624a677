"""The library of powers, and giving one of them to several characters."""

from collections.abc import Sequence

from combat.rules.commands.give_power import GivePower
from combat.rules.engine.game import AnyGame
from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.sheet import Sheet
from combat.rules.powers.model import Power
from combat.rules.powers.power_words import describe_power
from combat.rules.powers.sheet_edits import can_ride
from combat.screens.dialog import Dialog
from combat.screens.payload import Payload, command
from combat.table.library.limits import MOST_LIBRARY_POWERS
from combat.table.library.powers import ForgetPower, Shelved


class PowerLibrary(Dialog):
    template = "table/powers/library.html"
    is_live = True
    most = MOST_LIBRARY_POWERS
    game: AnyGame
    powers: Sequence[Shelved]
    is_gm: bool
    who: str = ""  # for whom a power is being picked
    sheet: Sheet | None = None

    @property
    def own(self) -> list[Shelved]:
        return [one for one in self.powers if not one.is_ready_made]

    @property
    def shelves(self) -> list[tuple[str, list[Shelved]]]:
        ready_made = [one for one in self.powers if one.is_ready_made]
        return [("This campaign's", self.own), ("Ready-made", ready_made)]

    def words(self, power: Power) -> str:
        return describe_power(self.game, power)

    def fits(self, power: Power) -> bool:
        return self.sheet is not None and can_ride(self.sheet, power.rides_on)

    def forget(self, power: Power) -> Payload:
        return command(ForgetPower, name=power.name)


class GivingPower(Dialog):
    template = "table/powers/give.html"
    seen: AnyPerception
    power: Power

    @property
    def words(self) -> str:
        return describe_power(self.seen.game, self.power)

    @property
    def give(self) -> Payload:
        return command(GivePower, power=self.power.model_dump(mode="json"))

    @property
    def cast(self) -> list[tuple[str, str]]:
        return [
            (one.id, one.name + " (has it)" * bool(one.sheet.power(self.power.name)))
            for one in self.seen.controlled
            if can_ride(one.sheet, self.power.rides_on)
        ]
