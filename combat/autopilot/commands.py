"""The GM's commands to the autopilot. They change its orders, and are no game events."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from combat.autopilot.orders import Orders, for_this_turn, orders_at, save
from combat.autopilot.strategies.games import strategy_for
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import Id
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
        save(table.id, replace(orders_at(table), once=once, once_at=table.turn_version))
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
        orders, event = replace(orders_at(table), **named), None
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
