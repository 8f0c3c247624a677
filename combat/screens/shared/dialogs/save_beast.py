"""Saving a combatant's sheet to the bestiary."""

from combat.rules.engine.fields import LONGEST_NAME
from combat.screens.dialog import Dialog
from combat.screens.payload import Payload, arguments, command
from combat.table.library.bestiary import Namesake, SaveBeast


class SavingBeast(Dialog):
    template = "table/dialogs/save_beast.html"
    longest_name = LONGEST_NAME

    who: str
    name: str
    namesake: Namesake | None

    @property
    def save(self) -> Payload:
        return command(SaveBeast, who=self.who)

    @property
    def replace(self) -> Payload | None:
        return self.namesake and arguments(SaveBeast, name=self.namesake.name, replace=True)
