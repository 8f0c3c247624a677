"""What the GM has told the autopilot. It is saved with the campaign, and is no game state."""

from dataclasses import dataclass, replace

from combat import models
from combat.rules.engine import documents
from combat.rules.engine.state import Combatant
from combat.table.storage.snapshot import Change, Table


@dataclass(frozen=True, kw_only=True)
class Orders:
    foes: bool = False  # every foe with no player, those yet to arrive included
    chosen: tuple[str, ...] = ()
    paused: bool = False
    pace: float = 1.5  # seconds between commands
    trouble: str = ""  # why it paused itself
    once: tuple[str, ...] = ()  # played, paused or not, for the turn that began at `once_at`
    once_at: int = 0

    @property
    def are_standing(self) -> bool:
        return self.foes or bool(self.chosen)

    def cover(self, one: Combatant) -> bool:
        return one.id in self.chosen or (self.foes and one.is_foe and one.seat is None)


NO_ORDERS = Orders()


def read(row: models.Campaign) -> Orders:
    orders: Orders = documents.load(Orders, row.autopilot)
    return orders


def orders_at(table: Table) -> Orders:
    return table.get_extra(NO_ORDERS)


def save(campaign: str, orders: Orders) -> None:
    written = {} if orders == NO_ORDERS else documents.dump(orders)
    models.Campaign.objects.filter(id=campaign).update(autopilot=written)


def with_orders(campaigns: list[str]) -> list[str]:
    rows = models.Campaign.objects.filter(id__in=campaigns).exclude(autopilot={})
    return list(rows.values_list("id", flat=True))


def for_this_turn(table: Table) -> tuple[str, ...]:
    orders = orders_at(table)
    return orders.once if orders.once_at == table.turn_version else ()


def follow(change: Change) -> Table:
    """Within a command's transaction: let go of who has left or found a player, and heed undo."""
    after, saved = change.after, orders_at(change.after)
    if not (saved.are_standing or saved.once):
        return after
    was, now = change.before.state.combatants, after.state.combatants
    kept = tuple(w for w in saved.chosen if w in was and w in now and was[w].seat == now[w].seat)
    orders = replace(saved, chosen=kept)
    if change.struck or not for_this_turn(after):
        orders = replace(orders, once=(), once_at=0)
    if change.struck:  # or it would at once do again what was taken back
        orders = replace(orders, paused=orders.are_standing)
    if orders == saved:
        return after
    save(after.id, orders)
    return after.with_extra(orders)
