"""The answer to "what do I do now?" for one seat."""

from combat.rules.engine.game import Facts
from combat.rules.engine.prompts import is_own, person, standing, whose_turn
from combat.rules.engine.viewer import Viewer
from combat.rules.toys.panels import ways
from combat.rules.toys.state import State


def now(state: State, viewer: Viewer, view: Facts) -> Facts:
    seen = view["combatants"]
    if state.fight is None:
        hurt = [
            person(view, one["id"])
            for one in seen.values()
            if one["side"] == "heroes" and one["worst_wound"] and one["status"] != "dead"
        ]
        return {"phase": "idle", "gm": viewer.is_gm, "hurt": hurt}
    one = state.combatants.get(view["current"])
    played = one if one and viewer.controls(one) else None
    current, sides = person(view, one.id) if one else None, standing(viewer, view)
    nobody = "Nobody is standing" if sides["deserted"] else "The GM is acting"
    own = one is not None and is_own(viewer, one)
    return {
        "phase": view["phase"],
        "gm": viewer.is_gm,
        "headline": whose_turn(current, viewer) if current else nobody,
        "call": own,
        "current": current,
        "own": own,
        "turn": ways.turn(state, played, viewer, view) if played else None,
        **sides,
    }
