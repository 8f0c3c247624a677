"""Reading a command at a saved table, where it can name things that the rules do not keep."""

from typing import Any, ClassVar

from combat.rules.core import engine
from combat.rules.core.ambush import Launch
from combat.rules.core.chat import Say
from combat.rules.core.command import Command
from combat.rules.core.fields import Id, Input, read
from combat.rules.core.mat import LayMat
from combat.rules.core.slashes.commands import meaning
from combat.rules.refusal import Refusal
from combat.rules.words import quoted
from combat.table import autopilot, preparation
from combat.table.pictures import require_picture
from combat.table.preparation import Errand
from combat.table.seats import require_gm
from combat.table.snapshot import Seat, Table

ERRANDS = preparation.ERRANDS | autopilot.ERRANDS
_NOT_WHILE_PREPARING = {"start", "launch", "pass_time", "open_session", "add_seat", "set_webhook"}
_NOT_WHILE_PREPARING |= autopilot.ERRANDS.keys()


class Launching(Input):
    do: ClassVar[str] = Launch.do
    encounter: Id
    start: dict[str, Any] = {}  # the arguments of `start`
    foes_surprised: bool = False


def read_command(table: Table, seat: Seat, data: dict[str, Any]) -> Command | Errand:
    do = str(data.get("do"))
    arguments = {name: value for name, value in data.items() if name != "do"}
    if table.is_encounter and do in _NOT_WHILE_PREPARING:
        raise Refusal("That is done at the table, not in an encounter that is being prepared.")
    if do in ERRANDS or do == Launch.do or "beast" in data:
        require_gm(table, seat)
    if do in ERRANDS:
        return read(ERRANDS[do], arguments)
    if do == Launch.do:
        return _launch(table, read(Launching, arguments))
    command = engine.parse(table.game, _with_beast(table, data) if "beast" in data else data)
    if isinstance(command, LayMat) and command.picture:
        require_gm(table, seat)
        require_picture(table.home, command.picture)
    if isinstance(command, Say) and seat.role != "spectator":
        meant = meaning(table.game, table.state, seat, table.seats, command)
        return engine.parse(table.game, meant) if meant else command
    return command


def _with_beast(table: Table, data: dict[str, Any]) -> dict[str, Any]:
    """`add` takes a sheet from the bestiary by name, with any of its fields overridden."""
    rest = dict(data)
    name, overrides = str(rest.pop("beast")), rest.get("sheet") or {}
    saved = preparation.bestiary(table).get(name)
    if saved is None:
        raise Refusal(f"The bestiary has no {quoted(name)}.", "beast")
    return rest | {"sheet": saved | overrides if isinstance(overrides, dict) else overrides}


def _launch(table: Table, wanted: Launching) -> Launch:
    prepared = preparation.encounter(table, wanted.encounter)
    return Launch(
        name=prepared.name,
        notes=prepared.note,
        prepared=prepared.state,
        start=engine.parse(table.game, wanted.start | {"do": "start"}),
        foes_surprised=wanted.foes_surprised,
    )
