"""Whose turns one press plays, and whom each of them goes for."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import islice, takewhile
from typing import TYPE_CHECKING

from combat.rules.engine.group_plan import MOST_STEPS, Step
from combat.rules.engine.play import AnyState
from combat.rules.engine.sides import enemies
from combat.rules.engine.state import Combatant
from combat.rules.engine.viewer import is_unseen
from combat.rules.scenes.mat import distance

if TYPE_CHECKING:
    from combat.rules.engine.game import AnyGame

_CROWD = 3  # more attackers on a target within reach, before one moves to another


def members_to_play(game: "AnyGame", state: AnyState) -> list[Combatant]:
    """Whoever has the turn, and those of its group who follow with nobody in between."""
    first = state.combatants.get(state.fight.current or "") if state.fight else None
    if first is None or not first.group:
        return []

    def belongs(one: Combatant) -> bool:
        return (one.group, one.sheet.side, one.seat) == (first.group, first.sheet.side, None)

    coming = (state.combatants[who] for who in game.groups.coming(state))
    return list(islice(takewhile(belongs, coming), MOST_STEPS))


def moves_needed(game: "AnyGame", one: Combatant, target: Combatant) -> float:
    reach = game.groups.reach(one)
    return _moves(distance(one, target), reach.attack, reach.pace)


def _moves(apart: float | None, attack: float, pace: float) -> float:
    gap = (apart or 0) - attack
    return 0 if gap <= 0 else math.ceil(gap / pace) if pace else math.inf


def pick_target(
    game: "AnyGame", state: AnyState, one: Combatant, foes: Sequence[Combatant], taken: Counter[str]
) -> Combatant | None:
    """Of those it can reach this turn, the one with the fewest attackers, and then the nearest."""
    attack, pace = game.groups.reach(one)

    def rank(foe: Combatant) -> tuple[float, int, float]:
        apart = distance(one, foe)
        moves = _moves(apart, attack, pace)
        return max(moves, 1), taken[foe.id] + _CROWD * bool(moves), apart or 0

    harmable = (foe for foe in sorted(foes, key=rank) if game.groups.can_harm(state, one, foe))
    return next(harmable, None)


def proposed_steps(
    game: "AnyGame", state: AnyState, members: Sequence[Combatant]
) -> dict[str, Step]:
    """An attack would show a hidden member, so it waits while others of the run are in sight."""
    foes, is_ambush = enemies(state, members[0]), all(map(is_unseen, members))
    taken: Counter[str] = Counter()
    steps = {}
    for one in members:
        lurks = is_unseen(one) and not is_ambush
        target = None if lurks else pick_target(game, state, one, foes, taken)
        if target:
            taken[target.id] += 1
        steps[one.id] = Step(target=target.id if target else None)
    return steps
