"""A turn: use a power, or pick weapon and target, get within reach or into cover, and attack."""

import math
from typing import NamedTuple

from combat.autopilot.strategies.getting_about import as_command, search, stand_up
from combat.autopilot.strategies.strategy import Move
from combat.autopilot.strategies.using_powers import use
from combat.rules.deadlands.attacks import weapon_handling
from combat.rules.deadlands.attacks.attack import why_not_attack
from combat.rules.deadlands.attacks.reach import ARMS_LENGTH, CLOSE
from combat.rules.deadlands.attacks.shooting import range_band
from combat.rules.deadlands.attacks.weapons import Range, Weapon
from combat.rules.deadlands.attacks.worth import Arm, attack
from combat.rules.deadlands.game import DEADLANDS
from combat.rules.deadlands.initiative.complex_actions import why_not_act
from combat.rules.deadlands.initiative.holds import why_not_hold
from combat.rules.deadlands.moving import why_not_move
from combat.rules.deadlands.rolls import gather, wound_dice
from combat.rules.deadlands.state import Combatant, Fight, State, Turn
from combat.rules.deadlands.tactics import DeadlandsTactics
from combat.rules.engine.scene import Point, Wall
from combat.rules.engine.sides import enemies, opposed_to
from combat.rules.fudge.odds import chance_that
from combat.rules.fudge.worth import Memo
from combat.rules.scenes.approach import approach
from combat.rules.scenes.cover import NO_COVER, Cover
from combat.rules.scenes.mat import distance
from combat.rules.scenes.terrain import Terrain, terrain_for
from combat.rules.tactics.choosing import Choice, Limits, best_power, ready_powers

TACTICS = DeadlandsTactics(DEADLANDS)
_TURNS_TO_COME = 1.5  # how much a ready weapon counts for, against this turn's attack
_PER_WOUND_DIE = 0.15  # the wounded are nearer to falling, and their worst wound shows
_draws: Memo[float] = Memo()


class Plan(NamedTuple):
    score: float
    arm: Arm
    target: Combatant
    is_in_reach: bool  # this turn, with its move
    ready: float


def _reach(arm: Arm) -> float:
    return max(arm.gun.range, ARMS_LENGTH) if arm.gun else ARMS_LENGTH


def _band(arm: Arm, apart: float | None) -> Range | None:
    """None if the attack cannot be made from there."""
    if apart is None:
        return "short"
    if arm.gun:
        return range_band(apart, arm.gun)
    return "short" if apart <= ARMS_LENGTH else None


def _quick_draw_chance(state: State, one: Combatant, weapon: Weapon) -> float:
    """0 if it is not open, or if the risk of a bust makes a plain draw better."""
    if weapon_handling.why_not_quick_draw(state, one.id, weapon):
        return 0
    pool = gather(state, one, weapon_handling.QUICK_DRAW)
    key = (pool.total, pool.removals, pool.wound_dice, pool.joker, weapon.quick_draw)
    if (known := _draws.get(key)) is not None:
        return known
    chance, bust = pool.chance(weapon.quick_draw), chance_that(pool.falls(), lambda fall: fall.bust)
    return _draws.keep(key, float(chance) if chance > 2 * bust else 0)


def _plan(
    arm: Arm, target: Combatant, apart: float | None, pace: float, ready: float, cover: int = 0
) -> Plan:
    """`ready` is the chance of having the weapon to hand for an attack this turn."""
    later, delay = arm.against(target, cover=cover), 0.0
    if apart is not None and apart > (reach := _reach(arm)):
        apart = max(reach, apart - pace)
        delay = (apart - reach) / max(pace, 1)
    score = _TURNS_TO_COME * later.at_leisure.worth / (1 + delay)
    if band := _band(arm, apart):
        now = later if band == "short" else arm.against(target, band, cover=cover)
        score += now.at_leisure.worth if ready == 1 else ready * now.quick.worth
    return Plan(
        score * (1 + _PER_WOUND_DIE * wound_dice(target)), arm, target, band is not None, ready
    )


def _among_walls(terrain: Terrain, one: Combatant, plan: Plan, pace: float) -> Plan | None:
    """A plan that was made as if in the open, with the cover and the way round."""
    arm, target, apart = plan.arm, plan.target, distance(one, plan.target)
    if not (cover := terrain.cover(target.at)).is_blocked and _band(arm, apart):
        return _plan(arm, target, apart, pace, plan.ready, cover.level)
    if (to_go := terrain.to_go(target.at, _reach(arm))) == math.inf:
        return None
    ready = plan.ready if to_go <= pace else 0
    real = _plan(arm, target, _reach(arm) + to_go, pace, ready)
    return real._replace(is_in_reach=to_go <= pace)


def _cover(terrain: Terrain | None, target: Combatant) -> Cover:
    return terrain.cover(target.at) if terrain else NO_COVER


def _attack(
    turn: Turn, one: Combatant, plan: Plan, targets: list[Combatant], terrain: Terrain | None
) -> Move | None:
    arm, band = plan.arm, _band(plan.arm, distance(one, plan.target))
    if band is None or (cover := _cover(terrain, plan.target)).is_blocked:
        return None
    ways, alike = arm.against(plan.target, band, 1, cover.level), [plan.target]
    for other in targets if arm.gun else ():
        is_as_near = other is not plan.target and _band(arm, distance(one, other)) == band
        if is_as_near and arm.against(other, band, 1, cover.level) == ways:
            line = _cover(terrain, other)
            alike += [other] if line.level == cover.level and not line.is_blocked else []
    ways = arm.against(plan.target, band, len(alike), cover.level)
    way = ways.quick if turn.quick_drawn else ways.at_leisure
    return attack(way, one, alike, may_call=turn.may_call)


def _readiness(state: State, one: Combatant, arm: Arm) -> float:
    if not (arm.weapon and arm.carried):
        return 1
    if arm.gun and not arm.carried.loaded:
        return 0
    return 1 if arm.carried.state == "drawn" else _quick_draw_chance(state, one, arm.weapon)


def _best_plan(
    state: State, one: Combatant, targets: list[Combatant], pace: float, terrain: Terrain | None
) -> Plan | None:
    """None if there is no getting at any of them."""
    arms = [Arm(state, one, weapon) for weapon in (*one.sheet.weapons, None)]
    plans = [
        _plan(arm, target, distance(one, target), pace, ready)
        for arm, ready in ((arm, _readiness(state, one, arm)) for arm in arms)
        for target in targets
    ]
    if terrain is None:
        return max(plans, key=lambda plan: plan.score)
    best = None
    for plan in sorted(plans, key=lambda plan: -plan.score):
        if best and plan.score <= best.score:  # walls only ever take away
            break
        real = _among_walls(terrain, one, plan, pace)
        if real and (best is None or real.score > best.score):
            best = real
    return best


def _after_quick_draw(
    state: State, turn: Turn, one: Combatant, targets: list[Combatant], terrain: Terrain | None
) -> Move | None:
    arm = Arm(state, one, one.sheet.weapon(turn.quick_drawn or ""))
    if why_not_attack(state, one.id, arm.weapon, "snap" if arm.gun else "strike"):
        return None
    plans = [
        _plan(arm, target, distance(one, target), 0, 1, cover.level)
        for target in targets
        if not (cover := _cover(terrain, target)).is_blocked
    ]
    best = max(plans, key=lambda plan: (plan.is_in_reach, plan.score), default=None)
    return best and _attack(turn, one, best, targets, terrain)


def _step(
    state: State, one: Combatant, plan: Plan, pace: float, terrain: Terrain | None
) -> Point | Wall | None:
    arm, at, within = plan.arm, plan.target.at, _reach(plan.arm)
    if terrain is None or at is None:
        return approach(state, one, plan.target, within=within, pace=pace, size=2) if pace else None
    step = terrain.step(at, within, pace)
    if not (arm.gun and _band(arm, distance(one, plan.target))) or terrain.cover(at).is_blocked:
        return step
    # With a shot to take, it makes no move that would lose it.
    if isinstance(step, tuple) and not terrain.cover(at, step).is_blocked:
        return step
    return terrain.shelter(at, within, pace) if pace else None


def _make_ready(state: State, one: Combatant, arm: Arm) -> Move | None:
    if not (arm.weapon and arm.carried):
        return None
    move = {"who": one.id, "weapon": arm.weapon.name, "end_turn": True}
    if arm.carried.state != "drawn":
        return move | {"do": "quick_draw" if _readiness(state, one, arm) else "draw"}
    return move | {"do": "reload"} if arm.gun and not arm.carried.loaded else None


def _pace(state: State, one: Combatant) -> float:
    return 0 if one.at is None or why_not_move(state, one.id) else one.pace


def _better_power(state: State, one: Combatant, plan: Plan | None, pace: float) -> Choice | None:
    to_beat = plan.score / (1 + _TURNS_TO_COME) if plan else 0
    return best_power(TACTICS, state, one, Limits(to_beat, pace))


def _with_nobody_in_sight(state: State, one: Combatant, terrain: Terrain | None) -> Move | None:
    """Whoever is left is in hiding, or out of sight."""
    if looking := terrain and search(state, one, terrain, _pace(state, one), CLOSE):
        return looking
    side = opposed_to(one.sheet.side)
    lurking = any(o.is_up and o.sheet.side == side for o in state.fighters())
    return {"do": "hold", "who": one.id} if lurking and not why_not_hold(state, one.id) else None


def _act(state: State, turn: Turn, one: Combatant, has_powers: bool) -> Move | None:
    """The next step toward the complex action. None if there is no more to do."""
    targets, terrain = enemies(state, one), terrain_for(state, one, CLOSE)
    if targets and turn.quick_drawn:
        return _after_quick_draw(state, turn, one, targets, terrain)
    may_act, pace = not why_not_act(state, one.id), _pace(state, one)
    plan = _best_plan(state, one, targets, pace, terrain) if targets and may_act else None
    if has_powers and may_act and (choice := _better_power(state, one, plan, pace)):
        return use(one, choice, end_turn=True)
    if plan is None:
        return None if targets else _with_nobody_in_sight(state, one, terrain)
    if step := _step(state, one, plan, pace, terrain):
        return as_command(one, step)
    return _make_ready(state, one, plan.arm) or _attack(turn, one, plan, targets, terrain)


def take_turn(state: State, fight: Fight, one: Combatant) -> Move:
    """A free power comes last and ends the turn, or there would be no end of using it."""
    if (rise := stand_up(one)) and not why_not_move(state, one.id):
        return rise
    powers = ready_powers(TACTICS, one)
    has_free = any(power.takes == "free" for power in powers)
    if move := _act(state, fight.turns[-1], one, bool(powers)):
        return move | {"end_turn": False} if has_free and "end_turn" in move else move
    if has_free and (choice := best_power(TACTICS, state, one, Limits(takes=("free",)))):
        return use(one, choice, end_turn=True)
    return {"do": "end_turn", "who": one.id}


def has_an_attack(state: State, one: Combatant) -> bool:
    """Whether a turn gained now would reach anyone."""
    if not (targets := enemies(state, one)):
        return False
    plan = _best_plan(state, one, targets, one.pace, terrain_for(state, one, CLOSE))
    return bool((plan and plan.is_in_reach) or _better_power(state, one, None, one.pace))
