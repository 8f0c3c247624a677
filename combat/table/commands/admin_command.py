"""A command of the GM's that is no game event, so undo passes over it."""

from typing import ClassVar

from combat.rules.engine.events import Event
from combat.rules.engine.fields import Input
from combat.table.storage.snapshot import Seat, Table


class AdminCommand(Input):
    do: ClassVar[str]

    def run(self, table: Table, seat: Seat) -> Event | None:
        raise NotImplementedError
