"""The two actions of a turn, as far as they are left."""

from combat.rules.ranked_turns.fight import has_turn_left
from combat.rules.toys.ruleset import ACTIONS
from combat.rules.toys.state import State


def actions_left(state: State, who: str) -> int:
    """This round. Those not used by the end of a turn are lost."""
    fight = state.fight
    return ACTIONS - fight.spent.get(who, 0) if fight and has_turn_left(state, fight, who) else 0
