"""A sheet that is typed straight into the bestiary, and never comes to the table."""

from typing import Any

from combat.rules.engine.fields import read
from combat.rules.refusal import Refusal
from combat.rules.words import quoted
from combat.table.commands.admin_command import AdminCommand
from combat.table.library.bestiary import bestiary, keep_beast
from combat.table.storage.snapshot import Seat, Table


class NewBeast(AdminCommand):
    do = "new_beast"
    sheet: dict[str, Any]
    # The form that sends it is also the one that adds a character, and sends these too.
    count: object = None
    grouped: object = None
    hidden: object = None
    scene: object = None

    def run(self, table: Table, seat: Seat) -> None:
        sheet = read(table.game.types.sheet, self.sheet, "sheet")
        if sheet.name in bestiary(table):
            raise Refusal(f"The bestiary already has {quoted(sheet.name)}.", "sheet.name")
        keep_beast(table, sheet, sheet.name)
