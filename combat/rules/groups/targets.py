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
from combat.rules.groups.powers import has_power_for
from combat.rules.scenes.looking import unmarked
from combat.rules.scenes.mat import distance
from combat.rules.scenes.terrain import terrain_for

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


def moves_needed(game: "AnyGame", state: AnyState, one: Combatant, target: Combatant) -> float:
    attack, pace = game.groups.reach(one)
    terrain = terrain_for(state, one, game.scale.close)
    gap = terrain.to_go(target.at, attack) if terrain else (distance(one, target) or 0) - attack
    return _moves(gap, pace)


def _moves(gap: float, pace: float) -> float:
    return 0 if gap <= 0 else math.ceil(gap / pace) if pace and gap < math.inf else math.inf


def pick_target(
    game: "AnyGame", state: AnyState, one: Combatant, foes: Sequence[Combatant], taken: Counter[str]
) -> Combatant | None:
    """Of those it can reach this turn, the one with the fewest attackers, and then the nearest.

    A level of cover counts as one more attacker. One that it can never get at is passed over.
    """
    (attack, pace), terrain = game.groups.reach(one), terrain_for(state, one, game.scale.close)

    def rank(foe: Combatant, gap: float, cover: int = 0) -> tuple[float, int, float]:
        moves = _moves(gap, pace)
        return max(moves, 1), taken[foe.id] + cover + _CROWD * bool(moves), distance(one, foe) or 0

    def at_best(foe: Combatant) -> tuple[float, int, float]:
        return rank(foe, (distance(one, foe) or 0) - attack)

    harmable = (
        foe
        for foe in sorted(foes, key=at_best)
        if game.groups.can_harm(state, one, foe) or has_power_for(game, state, one, foe)
    )
    if terrain is None:
        return next(harmable, None)
    best, least = None, None
    for foe in harmable:
        if least and at_best(foe) >= least:
            break
        if (gap := terrain.to_go(foe.at, attack)) < math.inf:
            ranked = rank(foe, gap, terrain.cover(foe.at).level)
            if least is None or ranked < least:
                best, least = foe, ranked
    return best


def _is_hiding(one: Combatant) -> bool:
    """As against being merely in the fog."""
    return is_unseen(unmarked(one))


def proposed_steps(
    game: "AnyGame", state: AnyState, members: Sequence[Combatant]
) -> dict[str, Step]:
    """An attack would show a hidden member, so it waits while others of the run are not hiding."""
    foes, is_ambush = enemies(state, members[0]), all(map(_is_hiding, members))
    taken: Counter[str] = Counter()
    steps = {}
    for one in members:
        lurks = _is_hiding(one) and not is_ambush
        target = None if lurks else pick_target(game, state, one, foes, taken)
        if target:
            taken[target.id] += 1
        steps[one.id] = Step(target=target.id if target else None)
    return steps
