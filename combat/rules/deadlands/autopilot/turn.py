"""A turn: pick the weapon and the target, get within reach, get the weapon ready, attack."""

from typing import NamedTuple

from combat.rules.core.approach import approach
from combat.rules.core.autopilot import Memo, Move, enemies
from combat.rules.core.mat import distance
from combat.rules.deadlands import drawing
from combat.rules.deadlands.actions import why_not_act
from combat.rules.deadlands.attacks import range_band, why_not_attack
from combat.rules.deadlands.autopilot.weighing import Arm, Way, attack
from combat.rules.deadlands.holds import why_not_hold
from combat.rules.deadlands.moving import why_not_move
from combat.rules.deadlands.rolls import gather, wound_dice
from combat.rules.deadlands.state import Combatant, Fight, State
from combat.rules.deadlands.weapons import Weapon
from combat.rules.fudge.odds import chance_that

ARMS_LENGTH = 2.2  # yards between tokens that touch
_TURNS_TO_COME = 1.5  # how much a ready weapon counts for, against this turn's attack
_PER_WOUND_DIE = 0.15  # the wounded are nearer to falling, and their worst wound shows
_draws: Memo[float] = Memo()


class Plan(NamedTuple):
    score: float
    arm: Arm
    target: Combatant
    way: Way | None  # None while the target is out of reach


def _reach(arm: Arm) -> float:
    return max(arm.gun.range, ARMS_LENGTH) if arm.gun else ARMS_LENGTH


def _quick_draw_chance(state: State, one: Combatant, weapon: Weapon) -> float:
    """0 if it is not open, or if the risk of a bust makes a plain draw better."""
    if drawing.why_not_quick_draw(state, one.id, weapon):
        return 0
    pool = gather(state, one, drawing.QUICK_DRAW)
    key = (pool.total, pool.removals, pool.wound_dice, pool.joker, weapon.quick_draw)
    if (known := _draws.get(key)) is not None:
        return known
    chance, bust = pool.chance(weapon.quick_draw), chance_that(pool.falls(), lambda fall: fall.bust)
    return _draws.keep(key, float(chance) if chance > 2 * bust else 0)


def _plan(arm: Arm, target: Combatant, apart: float | None, pace: float, ready: float) -> Plan:
    """`ready` is the chance of having the weapon to hand for an attack this turn."""
    ways = later = arm.against(target)
    is_in_reach, delay = True, 0.0
    if apart is not None:
        reach = _reach(arm)
        left = apart if apart <= reach else max(reach, apart - pace)
        delay = (left - reach) / max(pace, 1) if left > reach else 0
        band = range_band(left, arm.gun) if arm.gun else None
        ways = arm.against(target, band) if band else later
        is_in_reach = bool(band) or left <= reach
    way = ways.at_leisure if ready == 1 else ways.quick
    score = is_in_reach * ready * way.worth + _TURNS_TO_COME * later.at_leisure.worth / (1 + delay)
    score *= 1 + _PER_WOUND_DIE * wound_dice(target)
    return Plan(score, arm, target, way if is_in_reach else None)


def _readiness(state: State, one: Combatant, arm: Arm) -> float:
    if not (arm.weapon and arm.carried):
        return 1
    if arm.gun and not arm.carried.loaded:
        return 0
    return 1 if arm.carried.state == "drawn" else _quick_draw_chance(state, one, arm.weapon)


def _best_plan(state: State, one: Combatant, targets: list[Combatant], pace: float) -> Plan:
    arms = [Arm(state, one, weapon) for weapon in (*one.sheet.weapons, None)]
    plans = [
        _plan(arm, target, distance(one, target), pace, ready)
        for arm, ready in ((arm, _readiness(state, one, arm)) for arm in arms)
        for target in targets
    ]
    return max(plans, key=lambda plan: plan.score)


def _after_quick_draw(
    state: State, fight: Fight, one: Combatant, targets: list[Combatant]
) -> Move | None:
    turn = fight.turns[-1]
    arm = Arm(state, one, one.sheet.weapon(turn.quick_drawn or ""))
    if why_not_attack(state, one.id, arm.weapon, "snap" if arm.gun else "strike"):
        return None
    # Just short of certain, so that only a quick attack is weighed.
    plans = [_plan(arm, target, distance(one, target), 0, 0.99) for target in targets]
    best = max(plans, key=lambda plan: (plan.way is not None, plan.score))
    return best.way and attack(best.way, one, best.target, may_call=turn.may_call)


def _make_ready(state: State, one: Combatant, arm: Arm) -> Move | None:
    if not (arm.weapon and arm.carried):
        return None
    move = {"who": one.id, "weapon": arm.weapon.name, "end_turn": True}
    if arm.carried.state != "drawn":
        return move | {"do": "quick_draw" if _readiness(state, one, arm) else "draw"}
    return move | {"do": "reload"} if arm.gun and not arm.carried.loaded else None


def _pace(state: State, one: Combatant) -> float:
    return 0 if one.at is None or why_not_move(state, one.id) else one.sheet.pace


def take_turn(state: State, fight: Fight, one: Combatant) -> Move:
    targets, end = enemies(state, one), {"do": "end_turn", "who": one.id}
    if not targets:  # whoever is left is in hiding
        lurking = any(o.is_up and o.is_hero != one.is_hero for o in state.fighters())
        return end | {"do": "hold"} if lurking and not why_not_hold(state, one.id) else end
    if fight.turns[-1].quick_drawn:
        return _after_quick_draw(state, fight, one, targets) or end
    if why_not_act(state, one.id):
        return end
    pace = _pace(state, one)
    plan = _best_plan(state, one, targets, pace)
    to = pace and approach(state, one, plan.target, within=_reach(plan.arm), pace=pace, size=2)
    if to:
        return {"do": "move", "who": one.id, "to": to}
    return (
        _make_ready(state, one, plan.arm)
        or (plan.way and attack(plan.way, one, plan.target))
        or end
    )


def has_an_attack(state: State, one: Combatant) -> bool:
    """Whether a turn gained now would reach anyone."""
    targets = enemies(state, one)
    return bool(targets) and _best_plan(state, one, targets, one.sheet.pace).way is not None
