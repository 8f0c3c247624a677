"""Whom the autopilot is to play at a saved table, and its next command."""

from combat.autopilot.orders import for_this_turn, orders_at
from combat.autopilot.strategies.games import STRATEGIES, reactions, strategy_for
from combat.autopilot.strategies.strategy import Move
from combat.autopilot.trial.visitor import visitor_at
from combat.rules.engine.sides import sides_standing
from combat.rules.powers.resist import Resist
from combat.table.storage.snapshot import Table


def is_decided(table: Table) -> bool:
    return table.state.fight is not None and len(sides_standing(table.state)) < 2


def playing_now(table: Table) -> list[str]:
    """Those who are waited for, and whom the autostrategy is about to answer for."""
    orders, strategy, state = orders_at(table), STRATEGIES.get(table.game.key), table.state
    if strategy is None or not (orders.are_standing or orders.once):
        return []
    once, reacting = for_this_turn(table), reactions(table.game, state)
    is_open = not is_decided(table)  # a reaction may open it again
    resisting = (who for who, one in state.combatants.items() if one.put_off)
    return [
        who
        for who in dict.fromkeys((*reacting, *resisting, *strategy.waiting_for(state)))
        if who in once or (not orders.paused and orders.cover(state.combatants[who]))
        if who in once or who in reacting or is_open
    ]


def _closes_fight(table: Table) -> bool:
    """A trial has nobody in the GM's seat to do it. It waits for one who could yet get up."""
    is_over = bool(visitor_at(table)) and not orders_at(table).paused and is_decided(table)
    return is_over and not any(
        not table.state.combatants[who].is_up for who in reactions(table.game, table.state)
    )


def has_work(table: Table) -> bool:
    return bool(playing_now(table)) or _closes_fight(table)


def next_move(table: Table) -> Move | None:
    if playing := playing_now(table):
        if reaction := reactions(table.game, table.state).get(playing[0]):
            return reaction
        if table.state.combatants[playing[0]].put_off:
            return {"do": Resist.do, "who": playing[0]}
        return strategy_for(table.game).choose(table.state, playing[0])
    return {"do": "end_fight"} if _closes_fight(table) else None
