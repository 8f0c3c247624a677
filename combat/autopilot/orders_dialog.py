"""The dialog in which the GM chooses whom the autopilot plays, and how fast."""

from typing import NamedTuple

from django.http import HttpRequest

from combat.autopilot.commands import SetAutopilot
from combat.autopilot.orders import orders_at
from combat.screens.dialog import Dialog
from combat.screens.payload import Payload, command
from combat.table.seats.seating import require_gm
from combat.table.storage.snapshot import Seat, Table

_PACES = {"Slow": 3, "Steady": 1.5, "Quick": 0.5}  # seconds between commands


class Toggle(NamedTuple):
    label: str
    is_on: bool
    command: Payload


class OrdersDialog(Dialog):
    template = "autopilot/dialogs/autopilot.html"
    is_live = True
    pause = command(SetAutopilot, paused=True)
    resume = command(SetAutopilot, paused=False)

    paces: list[Toggle]
    every_foe: Toggle
    foes: list[Toggle]
    heroes: list[Toggle]
    has_standing_orders: bool
    is_paused: bool


def dialog(request: HttpRequest, table: Table, seat: Seat) -> OrdersDialog:
    require_gm(table, seat)
    orders = orders_at(table)

    def toggles(side: str) -> list[Toggle]:
        return [
            Toggle(one.name, on := orders.cover(one), command(SetAutopilot, who=who, on=not on))
            for who, one in table.state.combatants.items()
            if one.sheet.side == side and one.status != "dead"
        ]

    return OrdersDialog(
        paces=[
            Toggle(label, orders.pace == seconds, command(SetAutopilot, pace=seconds))
            for label, seconds in _PACES.items()
        ],
        every_foe=Toggle(
            "Every foe, newcomers too", orders.foes, command(SetAutopilot, foes=not orders.foes)
        ),
        foes=toggles("foes"),
        heroes=toggles("heroes"),
        has_standing_orders=orders.are_standing,
        is_paused=orders.paused and orders.are_standing,
    )
