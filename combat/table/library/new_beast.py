"""A sheet that is typed straight into the bestiary, and never comes to the table."""

from typing import cast

from pydantic import ConfigDict

from combat.rules.chance import Script
from combat.rules.commands.combatants import Add
from combat.rules.engine.fields import read
from combat.rules.engine.play import Play
from combat.rules.refusal import Refusal
from combat.rules.words import quoted
from combat.table.commands.admin_command import AdminCommand
from combat.table.library.bestiary import bestiary, keep_beast
from combat.table.storage.snapshot import Seat, Table


class NewBeast(AdminCommand):
    """It takes the arguments of the game's `add`, since the same form sends either."""

    do = "new_beast"
    model_config = ConfigDict(extra="allow")

    def run(self, table: Table, seat: Seat) -> None:
        add = cast("Add", read(table.game.command_named[Add.do], self.model_extra))
        sheet = add.written_sheet(Play(table.game, table.state, seat, Script(), table.seats))
        if sheet.name in bestiary(table):
            raise Refusal(f"The bestiary already has {quoted(sheet.name)}.", "sheet.name")
        keep_beast(table, sheet, sheet.name)
