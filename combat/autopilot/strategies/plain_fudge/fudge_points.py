"""Fudge points go first on staying up, then on a wound that hampers, and last on a blow."""

from dataclasses import replace

from combat.autopilot.strategies.strategy import Move
from combat.rules.fudge.track import DEAD
from combat.rules.plain_fudge.attacks.worth import worth_of
from combat.rules.plain_fudge.fudge_points import fresh_wound, lowered_to
from combat.rules.plain_fudge.sheet import Weapon
from combat.rules.plain_fudge.state import MOST_BOOST, Combatant, FreshWound, State

_KEPT_FOR_FALLING = 1
_KEPT_FOR_WOUNDS = 2
_WORTH_A_POINT = 0.1  # as a share of putting someone out of the fight


def _worst_after(one: Combatant, fresh: FreshWound, points: int) -> str | None:
    levels = [wound.level for wound in one.wounds]
    if fresh.landed in levels:
        levels.remove(fresh.landed)
    levels.append(lowered_to(one, fresh, points))
    return max(filter(None, levels), key=one.sheet.ruleset.track.rank, default=None)


def _worth_spending(one: Combatant, fresh: FreshWound) -> list[int]:
    track, penalties, held = one.sheet.ruleset.track, one.sheet.penalties, one.sheet.fudge_points
    most = min(held, track.rank(fresh.dealt) + 1, MOST_BOOST)
    worst = {points: _worst_after(one, fresh, points) for points in range(1, most + 1)}
    up = [points for points, level in worst.items() if not track.is_disabling(level)]
    if one.status == "dead":
        return up or [points for points, level in worst.items() if level != DEAD]
    if track.is_disabling(now := track.worst(one.wounds)):
        return up
    is_eased = penalties.get(worst[1] or "", 0) > penalties.get(now or "", 0)
    return [1] if is_eased and held > _KEPT_FOR_FALLING else []


def on_wound(state: State, one: Combatant) -> Move | None:
    """The fewest that keep it up or alive, or a spare one that lessens its penalty."""
    fresh = fresh_wound(state, one) if one.sheet.fudge_points else None
    if not (fresh and (points := _worth_spending(one, fresh))):
        return None
    return {"do": "spend_point", "who": one.id, "on": "wound", "points": points[0]}


def on_attack(
    state: State, one: Combatant, weapon: Weapon, target: Combatant, difficulty: int
) -> Move | None:
    if one.boost or one.sheet.fudge_points <= _KEPT_FOR_WOUNDS:
        return None
    plain, boosted = (
        worth_of(state, each, weapon, target, difficulty) for each in (one, replace(one, boost=1))
    )
    return {"do": "spend_point", "who": one.id} if boosted - plain >= _WORTH_A_POINT else None
