"""A seat for another GM or a spectator, who need no invite."""

from typing import Literal

from combat.rules.engine.events import Event
from combat.rules.engine.fields import Name
from combat.table.commands.admin_command import AdminCommand
from combat.table.seats import tokens
from combat.table.seats.seating import seat_someone
from combat.table.storage.snapshot import Seat, Table


class AddSeat(AdminCommand):
    do = "add_seat"
    name: Name
    role: Literal["gm", "spectator"]

    def run(self, table: Table, seat: Seat) -> Event:
        return seat_someone(table, tokens.new_id(), self.name, self.role)
