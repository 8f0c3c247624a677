"""A toy's action: the attack, repair or power that is worth most, once it has got there."""

from collections.abc import Iterator, Sequence
from math import ceil, inf
from operator import attrgetter
from typing import NamedTuple

from combat.autopilot.strategies.getting_about import as_command, search, stand_up
from combat.autopilot.strategies.strategy import Move, Strategy
from combat.autopilot.strategies.toys.trial import TRIAL
from combat.autopilot.strategies.using_powers import use
from combat.rules.engine.scene import Point, Wall
from combat.rules.engine.sides import enemies
from combat.rules.scenes.approach import approach
from combat.rules.scenes.mat import distance
from combat.rules.scenes.terrain import Terrain, terrain_for
from combat.rules.tactics.choosing import Limits, best_power
from combat.rules.toys.attacks.reach import ARMS_LENGTH, CLOSE
from combat.rules.toys.attacks.worth import arms_of, gain_from_repair, mark_of
from combat.rules.toys.game import TOYS
from combat.rules.toys.moving import why_not_move
from combat.rules.toys.repairs.repair_job import Job, actions_needed
from combat.rules.toys.repairs.under_way import work_of
from combat.rules.toys.ruleset import ACTIONS
from combat.rules.toys.state import CampaignState, Combatant, Fight, State
from combat.rules.toys.tactics import ToysTactics
from combat.rules.toys.turns import actions_left

_TACTICS = ToysTactics(TOYS)
_LONGEST_REPAIR = 5 * ACTIONS
_PER_MOVE = 0.4  # a walk is made once, and serves for several attacks
_SCORE = attrgetter("score")


class Plan(NamedTuple):
    score: float
    target: Combatant
    reach: float
    terms: Move


def _score(
    one: Combatant, worth: float, target: Combatant, reach: float, terrain: Terrain | None = None
) -> float:
    gap = terrain.to_go(target.at, reach) if terrain else (distance(one, target) or 0) - reach
    if gap <= 0:
        return worth
    if gap == inf or not one.inches:
        return 0
    return worth / (1 + _PER_MOVE * ceil(gap / one.inches))


def _best_attack(state: State, one: Combatant, terrain: Terrain | None) -> Plan | None:
    marks, options = [mark_of(target) for target in enemies(state, one)], state.setting.options
    best, most = None, -1.0
    for arm in arms_of(one):
        for mark in marks:
            # Distance, cover and walls only ever take away.
            if (worth := arm.worth(mark, options)) <= most:
                continue
            if (score := _score(one, worth, mark.target, arm.reach)) > most and terrain:
                worth = arm.worth(mark, options, terrain.cover(mark.target.at).level)
                score = _score(one, worth, mark.target, arm.reach, terrain)
            if score > most:
                best, most = (arm, mark.target), score
    if best is None:
        return None
    arm, target = best
    return Plan(most, target, arm.reach, {"do": "attack", "attack": arm.attack.name})


def _repairs(
    state: State, one: Combatant, to_beat: float, terrain: Terrain | None
) -> Iterator[Plan]:
    work, side = work_of(state, one.id), one.sheet.side
    for ally in state.fighters():
        if not ally.wounds or ally.sheet.side != side or ally.status == "dead":
            continue
        if (needed := actions_needed(ally)) > _LONGEST_REPAIR:
            continue
        is_in_hand = work is not None and work.target == ally.id
        if not is_in_hand and gain_from_repair(ally, mark_of(ally).worst or "") <= to_beat * needed:
            continue
        # Unless one is in hand, wounds of a level are all alike, and few are worth working out.
        oldest = {wound.level: wound for wound in reversed(ally.wounds)}
        for wound in ally.wounds:
            gain = gain_from_repair(ally, wound.level)
            if is_in_hand or (wound is oldest[wound.level] and gain / needed > to_beat):
                yield from _repair(Job(state, one, ally, wound), gain, to_beat, terrain)


def _repair(job: Job, gain: float, to_beat: float, terrain: Terrain | None) -> Iterator[Plan]:
    most, wound = gain / job.actions_to_go, job.wound
    if most > to_beat and not job.why_not():
        worth = most * float(job.pool().chance(job.difficulty))
        which = {"level": wound.level, "part": wound.part, "type": wound.type}
        terms = {"do": "repair", "materials": True, "whole_turn": True, **which}
        score = _score(job.mender, worth, job.target, ARMS_LENGTH, terrain)
        yield Plan(score, job.target, ARMS_LENGTH, terms)


def _step(state: State, one: Combatant, plan: Plan, terrain: Terrain | None) -> Point | Wall | None:
    at, reach, pace = plan.target.at, plan.reach, one.inches
    if terrain is None or at is None:
        return approach(state, one, plan.target, within=reach, pace=pace, size=4)
    # It takes cover only with its first action, so that it always attacks with the second.
    may_shelter = reach > ARMS_LENGTH and actions_left(state, one.id) == ACTIONS
    return terrain.step(at, reach, pace) or (
        terrain.shelter(at, reach, pace) if may_shelter else None
    )


def _power(state: State, one: Combatant, to_beat: float) -> Move | None:
    """A free power takes the place of the last action, or there would be no end of using it."""
    is_last = actions_left(state, one.id) == 1
    takes = ("action", "free") if is_last or not to_beat else ("action",)
    choice = best_power(_TACTICS, state, one, Limits(to_beat, one.inches, takes=takes))
    return choice and use(one, choice, end_turn=choice.power.takes == "free")


class ToysStrategy(Strategy[Combatant, Fight, CampaignState]):
    ignores = (
        "gifts, faults, tricks and any skill that no attack, repair or power uses",
        "talk, grabs, surrender and running away",
        "scenery; without a floor, every toy is within reach",
        "running out of materials for repairs",
    )
    tactics = ToysTactics
    trial = TRIAL

    def waiting_for(self, state: State) -> Sequence[str]:
        return state.fight.turns[-1:] if state.fight else ()

    def choose(self, state: State, who: str) -> Move:
        one = state.combatants[who]
        if (rise := stand_up(one)) and not why_not_move(state, who):
            return rise
        terrain, end = terrain_for(state, one, CLOSE), {"do": "end_turn", "who": who}
        best = _best_attack(state, one, terrain)
        for repair in _repairs(state, one, best.score if best else 0, terrain):
            best = max(best or repair, repair, key=_SCORE)
        if one.sheet.powers and (power := _power(state, one, best.score if best else 0)):
            return power
        if best is None:
            return (terrain and search(state, one, terrain, one.inches, CLOSE)) or end
        if not best.score:
            return end
        if step := _step(state, one, best, terrain):
            return as_command(one, step)
        if terrain and terrain.to_go(best.target.at, best.reach):
            return end
        return {**best.terms, "who": who, "target": best.target.id}
