"""What ending a turn early would throw away."""

from combat.rules.commands.fights import EndTurn
from combat.rules.deadlands.state import Turn
from combat.rules.engine.losses import Loss


def loss_of(turn: Turn) -> Loss | None:
    if turn.quick_drawn:
        words = f"That loses the attack that the Quick Draw won with the {turn.quick_drawn}."
        return Loss(words, (EndTurn.do,))
    if turn.from_hold and not turn.spent:
        return Loss("That throws away the action that was held.", (EndTurn.do,))
    return None
