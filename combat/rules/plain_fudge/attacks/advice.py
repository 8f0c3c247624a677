"""The attack that is worth most, and the move that has to come first."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from combat.rules.engine.advice import MoveCloser, OpenDoor, Wait, is_held_still, step_towards
from combat.rules.plain_fudge.attacks.reach import ARMS_LENGTH, CLOSE, difficulty_at, farthest
from combat.rules.plain_fudge.attacks.worth import worth_of
from combat.rules.plain_fudge.sheet import Weapon
from combat.rules.plain_fudge.state import Combatant, State
from combat.rules.scenes.cover import cover_for
from combat.rules.scenes.mat import distance
from combat.rules.scenes.terrain import Terrain

_TOKEN_YARDS = 2
_AFTER_A_MOVE = 0.9  # the share of its worth that an attack keeps, if it needs this turn's move
_NEXT_TURN = 0.3  # and if it has to wait for another turn
_HABIT = 1.5  # for the last weapon, and again for the last target, so that advice holds steady


class Advice(NamedTuple):
    """With no `step`, the attack can be made from where it stands."""

    weapon: str = ""
    target: str = ""
    step: MoveCloser | OpenDoor | Wait | None = None
    worth: float = 0
    difficulty: int = 0  # of a shot from where it stands


class _Option(NamedTuple):
    worth: float
    weapon: Weapon
    target: Combatant
    within: float | None = None  # how near it has to come first
    difficulty: int = 0


def _options(
    state: State, one: Combatant, target: Combatant, pace: float, melee: float | None
) -> Iterator[_Option]:
    yards = distance(one, target)
    cover = cover_for(state, one, target, CLOSE, as_known=bool(one.seat))
    for weapon in one.sheet.usable_weapons:
        within = weapon.range or ARMS_LENGTH
        reach = melee if melee and not weapon.range else farthest(weapon)
        shot = difficulty_at(weapon, yards, cover) if weapon.range else None
        if not cover.is_blocked and (yards or 0) <= reach:
            level = shot.level if shot else 0
            yield _Option(worth_of(state, one, weapon, target, level), weapon, target, None, level)
            if not weapon.range or (yards or 0) <= within:
                continue
        if pace:
            share = _AFTER_A_MOVE if (yards or 0) - within <= pace else _NEXT_TURN
            yield _Option(share * worth_of(state, one, weapon, target), weapon, target, within)


def _appeal(one: Combatant, option: _Option) -> float:
    habits = (option.weapon.name == one.last_weapon) + (option.target.id == one.last_target)
    return option.worth * _HABIT**habits


def advise(
    state: State,
    one: Combatant,
    enemies: Sequence[Combatant],
    terrain: Terrain | None,
    pace: float,
    melee: float | None = None,
) -> Advice:
    """`pace` is how far it may move. Of equal attacks, the earliest enemy's is taken.

    `melee` is the farthest from which to strike a blow, if less than a GM would allow.
    """
    pace = 0 if is_held_still(state, one) else pace
    options = [option for enemy in enemies for option in _options(state, one, enemy, pace, melee)]
    options.sort(key=lambda option: -_appeal(one, option))
    for worth, weapon, target, within, difficulty in options:
        if not worth:
            return Advice(step=Wait(f"No enemy can be harmed by {one.name}'s weapons."))
        if within is None:
            return Advice(weapon.name, target.id, None, worth, difficulty)
        step = step_towards(
            state, one, target, terrain, within=within, pace=pace, size=_TOKEN_YARDS
        )
        if step and not (isinstance(step, MoveCloser) and step.to == one.at):
            return Advice(weapon.name, target.id, step, worth)
    reason = "is within reach" if enemies else "is in sight to attack"
    return Advice(step=Wait(f"No enemy {reason}."))
