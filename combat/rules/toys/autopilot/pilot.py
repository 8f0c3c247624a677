"""A toy's action: the attack or repair that is worth most, once it has got there."""

from collections.abc import Iterator, Sequence
from math import ceil
from operator import attrgetter
from typing import NamedTuple

from combat.rules.core.approach import approach
from combat.rules.core.autopilot import Autopilot, Move, enemies
from combat.rules.core.fields import fold
from combat.rules.core.mat import distance
from combat.rules.toys.autopilot.trial import TRIAL
from combat.rules.toys.autopilot.weighing import Arm, Mark, most_from_repair
from combat.rules.toys.levels import ACTIONS
from combat.rules.toys.mending import Job, actions_needed
from combat.rules.toys.state import Combatant, Fight, Setting, State

# The rules leave reach to the GM, so these are the autopilot's own manners.
ARMS_LENGTH = 4.5  # inches between tokens that touch
THROW = 36
_FROM_AFAR = {fold("Shoot"), fold("Throw")}
_LONGEST_REPAIR = 5 * ACTIONS
_PER_MOVE = 0.4  # a walk is made once, and serves for several attacks
_SCORE = attrgetter("score")


class Plan(NamedTuple):
    score: float
    target: Combatant
    reach: float
    terms: Move


def _plan(one: Combatant, worth: float, target: Combatant, reach: float, terms: Move) -> Plan:
    apart = distance(one, target) or 0
    moves = ceil((apart - reach) / one.sheet.inches) if apart > reach else 0
    return Plan(worth / (1 + _PER_MOVE * moves), target, reach, terms)


def _attacks(state: State, one: Combatant) -> Iterator[Plan]:
    marks = [Mark(target) for target in enemies(state, one)]
    for attack in one.sheet.usable_attacks:
        arm, terms = Arm(state, one, attack), {"do": "attack", "attack": attack.name}
        reach = THROW if fold(attack.skill) in _FROM_AFAR else ARMS_LENGTH
        for mark in marks:
            yield _plan(one, arm.worth(mark), mark.target, reach, terms)


def _repairs(state: State, one: Combatant, to_beat: float) -> Iterator[Plan]:
    for ally in state.fighters():
        if ally.wounds and ally.is_hero == one.is_hero and actions_needed(ally) <= _LONGEST_REPAIR:
            for wound in dict.fromkeys(ally.wounds):
                job = Job(state, one, ally, wound)
                if most_from_repair(job) > to_beat and not job.why_not():
                    chance = float(job.pool().chance(job.difficulty))
                    which = {"level": wound.level, "part": wound.part, "type": wound.type}
                    terms = {"do": "repair", "materials": True, "whole_turn": True, **which}
                    yield _plan(one, most_from_repair(job) * chance, ally, ARMS_LENGTH, terms)


class Pilot(Autopilot[Combatant, Fight, Setting]):
    ignores = (
        "gifts, faults, tricks and any skill but attack, defence and repair",
        "talk, fear, surrender and running away",
        "terrain and cover; without a mat, every toy is within reach",
        "running out of materials for repairs",
    )
    trial = TRIAL

    def waiting_for(self, state: State) -> Sequence[str]:
        return state.fight.turns[-1:] if state.fight else ()

    def choose(self, state: State, who: str) -> Move:
        one = state.combatants[who]
        best = max(_attacks(state, one), key=_SCORE, default=None)
        for repair in _repairs(state, one, best.score if best else 0):
            best = max(best or repair, repair, key=_SCORE)
        if best is None or not best.score:
            return {"do": "end_turn", "who": who}
        if to := approach(
            state, one, best.target, within=best.reach, pace=one.sheet.inches, size=4
        ):
            return {"do": "move", "who": who, "to": to}
        return {**best.terms, "who": who, "target": best.target.id}
