"""The data from which a seat's mat is drawn."""

from combat.rules.core.game import Facts
from combat.table.snapshot import Seat, Table


def mat_facts(table: Table, seat: Seat, view: Facts) -> Facts | None:
    mat: Facts | None = view["mat"]
    return mat
