"""Getting up, and about a floor with walls or fog, in any game."""

from combat.autopilot.strategies.strategy import Move
from combat.rules.commands.standing_up import StandUp, why_not_get_up
from combat.rules.engine.play import AnyState
from combat.rules.engine.scene import Point, Wall
from combat.rules.engine.sides import last_seen_at
from combat.rules.engine.state import Combatant
from combat.rules.scenes.terrain import Terrain


def as_command(one: Combatant, step: Point | Wall) -> Move:
    if isinstance(step, Wall):
        return {"do": "door", "who": one.id, "wall": step.id, "state": "open"}
    return {"do": "move", "who": one.id, "to": step}


def stand_up(one: Combatant) -> Move | None:
    """For one who still has a move to spend on it."""
    return {"do": StandUp.do, "who": one.id} if one.conditions and not why_not_get_up(one) else None


def search(
    state: AnyState, one: Combatant, terrain: Terrain, pace: float, close: float
) -> Move | None:
    """With no enemy in sight, it goes to the nearest place where one was last seen, and waits."""
    place = terrain.nearest((at, at, close) for at in last_seen_at(state, one))
    step = place and terrain.step(place, close, pace)
    return as_command(one, step) if step else None
