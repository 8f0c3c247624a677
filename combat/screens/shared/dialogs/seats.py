"""Who is at the table, and the links that seat them."""

from collections.abc import Mapping
from typing import NamedTuple

from combat.rules.engine.fields import LONGEST_NAME
from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.viewer import Role
from combat.screens.dialog import Dialog
from combat.screens.payload import command
from combat.screens.shared.links import Link
from combat.table.commands.add_seat import AddSeat
from combat.table.seen_table import AnySeenTable


class SeatRow(NamedTuple):
    id: str
    name: str
    role: Role
    is_you: bool
    plays: tuple[str, ...]
    link: Link | None


class Seats(Dialog):
    template = "table/dialogs/seats.html"
    is_live = True
    add_seat = command(AddSeat)
    longest_name = LONGEST_NAME

    rows: tuple[SeatRow, ...]
    is_gm: bool
    gm_title: str


class Invite(Dialog):
    template = "table/dialogs/invite.html"
    is_live = True

    link: Link
    players: tuple[str, ...]


def seats(table: AnySeenTable, links: Mapping[str, Link]) -> Seats:
    """`links` holds, by seat, only those that this seat may have."""
    seen: AnyPerception = table.perception
    rows = tuple(
        SeatRow(
            id=other.seat,
            name=other.name,
            role=other.role,
            is_you=other.seat == table.you.seat,
            plays=tuple(one.name for one in seen.combatants.values() if one.seat == other.seat),
            link=links.get(other.seat),
        )
        for other in table.seats
    )
    return Seats(rows, table.you.is_gm, seen.game.wording.gm)


def invite(table: AnySeenTable, link: Link) -> Invite:
    return Invite(link, tuple(player.name for player in table.players))
