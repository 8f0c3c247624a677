"""A chosen power as a command, in any game."""

from combat.autopilot.strategies.strategy import Move
from combat.rules.engine.state import Combatant
from combat.rules.tactics.choosing import Choice


def use(one: Combatant, choice: Choice, *, end_turn: bool) -> Move:
    """Or the move that has to come first."""
    if choice.after_move:
        return {"do": "move", "who": one.id, "to": choice.after_move}
    return {"do": "use", "who": one.id, **choice.arguments, "end_turn": end_turn}
