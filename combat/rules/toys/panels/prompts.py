"""The answer to "what do I do now?" for one seat."""

from combat.rules.core.game import Facts
from combat.rules.core.viewer import Viewer
from combat.rules.toys.panels import ways
from combat.rules.toys.state import State


def _person(one: Facts) -> Facts:
    return {"id": one["id"], "name": one["name"], "seat": one.get("seat")}


def _headline(current: Facts | None, viewer: Viewer, *, anyone_up: bool) -> str:
    if current is None:
        return "The GM is acting" if anyone_up or not viewer.is_gm else "Nobody is standing"
    name = current["name"]
    return f"Your turn, {name}" if current["seat"] == viewer.seat else f"{name}'s turn"


def now(state: State, viewer: Viewer, view: Facts) -> Facts:
    seen = view["combatants"]
    if state.fight is None:
        hurt = [
            _person(one)
            for one in seen.values()
            if one["side"] == "heroes" and one["worst_wound"] and one["status"] != "dead"
        ]
        return {"phase": "idle", "gm": viewer.is_gm, "hurt": hurt}
    one = state.combatants.get(view["current"])
    played = one if one and viewer.controls(one) else None
    # The GM controls everyone, but plays only those with no player.
    is_own = played is not None and (not viewer.is_gm or played.seat is None)
    current = _person(seen[one.id]) if one else None
    standing = {o["side"] for o in seen.values() if o["fighting"] and o["status"] == "up"}
    return {
        "phase": view["phase"],
        "gm": viewer.is_gm,
        "headline": _headline(current, viewer, anyone_up=bool(standing)),
        "call": is_own,
        "current": current,
        "own": is_own,
        "turn": ways.turn(state, played, viewer, view) if played else None,
        "deserted": viewer.is_gm and not standing,
        "decided": viewer.is_gm
        and any(o["fighting"] and o["side"] not in standing for o in seen.values()),
    }
