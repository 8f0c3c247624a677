"""The data of the autopilot's regions: the GM's controls, and a trial's hints and buttons."""

from combat.autopilot import playing as autopilot
from combat.autopilot.strategies.games import STRATEGIES
from combat.rules.engine.game import Facts
from combat.table.storage.snapshot import Seat, Table


def add_cockpit(table: Table, seat: Seat, regions: Facts) -> None:
    regions["trial"] = _trial(table, seat) if table.trial_seat else None
    if regions["trial"] and regions["trial"]["won"] is not None:
        regions |= {"between": None, "welcome": False}  # the ending has the one main button
    regions["host"] = seat.seat == table.trial_seat
    if seat.is_gm:
        regions["autopilot"] = controls = _controls(table)
        if controls and controls["playing"] and not controls["waiting"]:
            regions["now"] = regions["now"] | {"call": False, "own": False}  # not the GM's to play


def _controls(table: Table) -> Facts | None:
    pilot, state, orders = STRATEGIES.get(table.game.key), table.state, table.orders
    if pilot is None or table.is_encounter or state.fight is None:
        return None
    playing = autopilot.playing_now(table)
    waiting = [who for who in pilot.waiting_for(state) if who not in playing]
    return {
        "playing": [state.combatants[who].name for who in playing],
        "waiting": [(who, state.combatants[who].name) for who in waiting[:3]],
        "current": state.fight.current,
        "standing": orders.are_standing,
        "paused": orders.paused and orders.are_standing,
        "trouble": orders.trouble,
    }


def _trial(table: Table, seat: Seat) -> Facts | None:
    trial, state = STRATEGIES[table.game.key].trial, table.state
    if not trial or seat.role == "spectator":
        return None
    own = [one for one in state.combatants.values() if one.seat == seat.seat and one.is_up]
    facts: Facts = {"gm": seat.is_gm, "won": None}
    if seat.is_gm:
        return facts | {"hint": "From here you see every secret, and can play or undo anything."}
    if state.fight is None:
        standing = {one.sheet.side for one in state.combatants.values() if one.is_up}
        return facts | {"won": "heroes" in standing} if len(standing) < 2 else None
    if table.orders.paused:
        return facts | {
            "hint": f"The autopilot is paused, from the {table.game.wording.gm}'s seat."
        }
    hint = trial.hint(state, own[0].id) if own else "You are out of it. The others fight on."
    return facts | {"hint": hint}
