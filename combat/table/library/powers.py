"""A campaign's library of powers: its own, and its game's. It is read only when asked for."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from combat import models
from combat.rules.engine.fields import Name, OptionalName, fold, read
from combat.rules.engine.game import AnyGame
from combat.rules.powers.model import Power
from combat.rules.powers.reading import read_power
from combat.rules.powers.ready_made import ready_made_powers
from combat.rules.refusal import Refusal
from combat.rules.words import quoted
from combat.table.commands.admin_command import AdminCommand
from combat.table.library.limits import MOST_LIBRARY_POWERS
from combat.table.storage.snapshot import Seat, Table


class Shelved(NamedTuple):
    power: Power
    is_shared: bool = True
    is_ready_made: bool = False


def own_powers(table: Table, seat: Seat) -> list[Shelved]:
    """The campaign's own, as far as the seat may know them."""
    rows = models.LibraryPower.objects.filter(campaign=table.id)
    rows = rows if seat.is_gm else rows.filter(is_shared=True)
    powers = (Shelved(read(Power, row.power), row.is_shared) for row in rows)
    return sorted(powers, key=lambda one: fold(one.power.name))


def with_ready_made(game: AnyGame, own: Iterable[Shelved]) -> dict[str, Shelved]:
    """By folded name. One of the campaign's own stands in for a ready-made namesake."""
    powers = {fold(one.power.name): one for one in own}
    for power in ready_made_powers(game):
        powers.setdefault(fold(power.name), Shelved(power, is_ready_made=True))
    return powers


def power_library(table: Table, seat: Seat) -> dict[str, Shelved]:
    return with_ready_made(table.game, own_powers(table, seat))


def find_power(table: Table, seat: Seat, name: str) -> Shelved:
    """Refuses the unknown and the secret alike."""
    if found := power_library(table, seat).get(fold(name[:200])):
        return found
    raise Refusal(f"The library has no {quoted(name)}.", "name")


class SavePower(AdminCommand):
    do = "save_power"
    power: dict[str, Any]
    was: OptionalName = ""  # the name that it is kept under, if it is being edited
    shared: bool | None = None  # by default, as it was; a new one is the GM's secret
    replace: bool = False  # a different one of its name

    def run(self, table: Table, seat: Seat) -> None:
        power = read_power(table.game, self.power)
        rows = models.LibraryPower.objects.filter(campaign=table.id)
        named = {fold(row.name): row for row in rows.defer("power")}
        edited, namesake = named.get(fold(self.was)), named.get(fold(power.name))
        if namesake and namesake != edited:
            if not self.replace and read(Power, namesake.power) != power:
                raise Refusal(f"The library has a different {quoted(namesake.name)}.", "replace")
            if edited:
                namesake.delete()
        if not (edited or namesake) and len(named) >= MOST_LIBRARY_POWERS:
            raise Refusal(
                f"The library holds at most {MOST_LIBRARY_POWERS} powers. Delete some first."
            )
        row = edited or namesake or models.LibraryPower(campaign_id=table.id)
        row.name, row.power = power.name, power.model_dump(mode="json")
        row.is_shared = row.is_shared if self.shared is None else self.shared
        row.save()


class ForgetPower(AdminCommand):
    do = "forget_power"
    name: Name

    def run(self, table: Table, seat: Seat) -> None:
        if not models.LibraryPower.objects.filter(campaign=table.id, name=self.name).delete()[0]:
            raise Refusal(f"The library has no {quoted(self.name)}.", "name")
