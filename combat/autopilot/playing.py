"""The autopilot at a saved table: whom it plays, and the GM's admin commands that say so."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from combat import models
from combat.autopilot.orders import NO_ORDERS, Orders
from combat.autopilot.strategies.games import STRATEGIES, strategy_for
from combat.autopilot.strategies.strategy import Move
from combat.rules.engine import documents
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import Id
from combat.rules.engine.sides import sides_standing
from combat.rules.engine.state import Combatant
from combat.rules.engine.viewer import GM
from combat.rules.fudge.ladder import Ladder
from combat.rules.refusal import Refusal
from combat.table.commands.admin_command import AdminCommand
from combat.table.storage.snapshot import Seat, Table

Standing = Literal["once", "on", "off"]


class StoodIn(Event, kind="stood_in"):
    tone = "quiet"
    how: Standing

    def line(self, ladder: Ladder) -> Line:
        if self.how == "once":
            return self.saying("is played by the autopilot for now")
        return self.saying(f"is {'left on' if self.how == 'on' else 'taken off'} autopilot")


def save(campaign: str, orders: Orders) -> None:
    written = {} if orders == NO_ORDERS else documents.dump(orders)
    models.Campaign.objects.filter(id=campaign).update(autopilot=written)


def with_orders(campaigns: list[str]) -> list[str]:
    rows = models.Campaign.objects.filter(id__in=campaigns).exclude(autopilot={})
    return list(rows.values_list("id", flat=True))


def for_this_turn(table: Table) -> tuple[str, ...]:
    return table.orders.once if table.orders.once_at == table.turn_version else ()


def is_decided(table: Table) -> bool:
    return table.state.fight is not None and len(sides_standing(table.state)) < 2


def playing_now(table: Table) -> list[str]:
    """Those who are waited for, and whom the autopilot is about to answer for."""
    orders, pilot, state = table.orders, STRATEGIES.get(table.game.key), table.state
    if pilot is None or not (orders.are_standing or orders.once):
        return []
    once, is_on = for_this_turn(table), not orders.paused and not is_decided(table)
    return [
        who
        for who in pilot.waiting_for(state)
        if who in once or (is_on and orders.cover(state.combatants[who]))
    ]


def _closes_fight(table: Table) -> bool:
    """A trial has nobody in the GM's seat to do it."""
    return bool(table.trial_seat) and not table.orders.paused and is_decided(table)


def has_work(table: Table) -> bool:
    return bool(playing_now(table)) or _closes_fight(table)


def next_move(table: Table) -> Move | None:
    if playing := playing_now(table):
        return strategy_for(table.game).choose(table.state, playing[0])
    return {"do": "end_fight"} if _closes_fight(table) else None


def follow(before: Table, after: Table, *, undone: bool) -> Table:
    """Within a command's transaction: let go of who has left or found a player, and heed undo."""
    orders, was, now = after.orders, before.state.combatants, after.state.combatants
    if not (orders.are_standing or orders.once):
        return after
    kept = tuple(w for w in orders.chosen if w in was and w in now and was[w].seat == now[w].seat)
    orders = replace(orders, chosen=kept)
    if undone or not for_this_turn(after):
        orders = replace(orders, once=(), once_at=0)
    if undone:  # or it would at once do again what was taken back
        orders = replace(orders, paused=orders.are_standing)
    if orders != after.orders:
        save(after.id, orders)
    return replace(after, orders=orders)


def _combatant(table: Table, who: str) -> Combatant:
    strategy_for(table.game)
    combatant: Combatant = GM.find(table.state.combatants, who)
    return combatant


def _tell_player(one: Combatant, how: Standing) -> Event | None:
    return StoodIn(who=one.name, how=how) if one.seat and not one.hidden else None


class PlayTurn(AdminCommand):
    do = "play_turn"
    who: Id

    def run(self, table: Table, seat: Seat) -> Event | None:
        one = _combatant(table, self.who)
        if self.who not in strategy_for(table.game).waiting_for(table.state):
            raise Refusal(f"The table is not waiting for {one.name}.", "who")
        once = tuple(dict.fromkeys((*for_this_turn(table), self.who)))
        save(table.id, replace(table.orders, once=once, once_at=table.turn_version))
        return _tell_player(one, "once")


class SetAutopilot(AdminCommand):
    """Changes only what it names."""

    do = "autopilot"
    who: Id | None = None
    on: bool = True  # for `who`
    foes: bool | None = None
    paused: bool | None = None
    pace: Annotated[float, Field(ge=0, le=10)] | None = None

    def run(self, table: Table, seat: Seat) -> Event | None:
        strategy_for(table.game)
        named = self.model_dump(include={"foes", "paused", "pace"}, exclude_none=True)
        orders, event = replace(table.orders, **named), None
        if self.who:
            one = _combatant(table, self.who)
            orders = _with(orders, one) if self.on else _without(table, orders, one)
            event = _tell_player(one, "on" if self.on else "off")
        if self.paused:
            orders = replace(orders, once=(), once_at=0)
        if not (orders.paused and orders.are_standing):
            orders = replace(orders, paused=False, trouble="")
        save(table.id, orders)
        return event


def _with(orders: Orders, one: Combatant) -> Orders:
    return orders if orders.cover(one) else replace(orders, chosen=(*orders.chosen, one.id))


def _without(table: Table, orders: Orders, one: Combatant) -> Orders:
    """Taking one of "every foe" back leaves the others on, by name."""
    if replace(orders, chosen=()).cover(one):
        everyone = table.state.combatants.values()
        orders = replace(
            orders, foes=False, chosen=tuple(o.id for o in everyone if orders.cover(o))
        )
    return replace(orders, chosen=tuple(who for who in orders.chosen if who != one.id))


ADMIN_COMMANDS: dict[str, type[AdminCommand]] = {kind.do: kind for kind in (PlayTurn, SetAutopilot)}
