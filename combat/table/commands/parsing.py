"""Reading a command at a saved table, where it can name things that the rules do not keep."""

from typing import Any

from combat.rules.commands.chat import Say
from combat.rules.commands.slash_commands.reading import meaning
from combat.rules.engine import runner
from combat.rules.engine.command import Command
from combat.rules.engine.fields import read
from combat.rules.refusal import Refusal
from combat.rules.words import quoted
from combat.table.commands.admin_command import AdminCommand
from combat.table.commands.admin_commands import ADMIN_COMMANDS
from combat.table.journal.commands import JOURNAL_COMMANDS, JournalCommand
from combat.table.library.bestiary import bestiary
from combat.table.library.pictures import require_picture
from combat.table.seats.seating import require_gm
from combat.table.storage.snapshot import Seat, Table

# From packages that build on the table. They are for play at the table, and are in the API.
ADDED_COMMANDS: dict[str, type[AdminCommand]] = {}


def read_command(
    table: Table, seat: Seat, data: dict[str, Any]
) -> Command | AdminCommand | JournalCommand:
    do = str(data.get("do"))
    arguments = {name: value for name, value in data.items() if name != "do"}
    if journal_command := JOURNAL_COMMANDS.get(do):
        return read(journal_command, arguments)
    admin_command = ADMIN_COMMANDS.get(do) or ADDED_COMMANDS.get(do)
    if admin_command or "beast" in data:
        require_gm(table, seat)
    if admin_command:
        return read(admin_command, arguments)
    command = runner.parse(table.game, _with_beast(table, data) if "beast" in data else data)
    if picture := vars(command).get("picture"):
        require_gm(table, seat)
        require_picture(table.id, picture)
    if isinstance(command, Say) and seat.role != "spectator":
        meant = meaning(table.game, table.state, seat, table.seats, command)
        return runner.parse(table.game, meant) if meant else command
    return command


def _with_beast(table: Table, data: dict[str, Any]) -> dict[str, Any]:
    """`add` takes a sheet from the bestiary by name, with any of its fields overridden."""
    rest = dict(data)
    name, overrides = str(rest.pop("beast")), rest.get("sheet") or {}
    saved = bestiary(table).get(name)
    if saved is None:
        raise Refusal(f"The bestiary has no {quoted(name)}.", "beast")
    return rest | {"sheet": saved | overrides if isinstance(overrides, dict) else overrides}
