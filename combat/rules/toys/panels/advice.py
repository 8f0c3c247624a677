"""Which way to spend an action is opened first, and so gets the bright button."""

from typing import NamedTuple

from combat.rules.engine.advice import enemies_in_order, move_closer, wait
from combat.rules.engine.game import Facts
from combat.rules.scenes.mat import distance
from combat.rules.toys.attacks.reach import is_plainly_too_far
from combat.rules.toys.autopilot.weighing import Arm, arms_of, mark_of
from combat.rules.toys.state import Combatant, State

_MUCH_WORSE = 5  # times less harm than the toy's best attack would do
_NEXT_TO_NOTHING = 0.002  # such as Water, on a toy that is probably immune
_TOKEN_INCHES = 4


class Advice(NamedTuple):
    way: str  # attack, move, repair or wait
    attack: str = ""
    target: str = ""
    button: Facts | None = None  # that moves or waits


def _useful_arms(state: State, one: Combatant, enemy: Combatant, least: float) -> list[Arm]:
    """The last one used comes first. They are weighed by what the toy's side knows."""
    worth = {arm: arm.worth(mark_of(enemy), state.setting.options) for arm in arms_of(one)}
    least = max(least, max(worth.values()) / _MUCH_WORSE)
    last = one.habit.attack if one.habit else ""
    return sorted((a for a in worth if worth[a] > least), key=lambda arm: arm.attack.name != last)


def _again(state: State, one: Combatant, enemies: list[Combatant]) -> Advice | None:
    """The player's own last choice stands, while it can reach and could do any harm."""
    if not (one.habit and enemies and (enemy := enemies[0]).id == one.habit.target):
        return None
    for arm in arms_of(one):
        if arm.attack.name == one.habit.attack and arm.worth(mark_of(enemy), state.setting.options):
            is_far = is_plainly_too_far(arm.attack.skill, distance(one, enemy) or 0)
            return None if is_far else Advice("attack", arm.attack.name, enemy.id)
    return None


def _go_for(state: State, one: Combatant, enemies: list[Combatant], least: float) -> Advice | None:
    """Attack someone who is within reach, or else head for the nearest who can be harmed."""
    far = []
    for enemy in enemies:
        inches = distance(one, enemy) or 0
        for arm in _useful_arms(state, one, enemy, least):
            if not is_plainly_too_far(arm.attack.skill, inches):
                return Advice("attack", arm.attack.name, enemy.id)
            far.append((inches - arm.reach, arm, enemy))
    if not far:
        return None
    _, arm, enemy = min(far, key=lambda option: option[0])
    pace = one.sheet.inches
    move = move_closer(state, one, enemy, within=arm.reach, pace=pace, size=_TOKEN_INCHES)
    return Advice("move", arm.attack.name, enemy.id, move)


def advise(state: State, one: Combatant, *, is_mending: bool, could_mend: bool) -> Advice:
    enemies = enemies_in_order(state, one, one.habit.target if one.habit else "")
    fighting = _again(state, one, enemies) or _go_for(state, one, enemies, _NEXT_TO_NOTHING)
    if is_mending or (could_mend and not fighting):
        return (fighting or Advice(""))._replace(way="repair", button=None)
    reason = "can be harmed by this toy's attacks" if enemies else "is in sight to attack"
    waiting = Advice("wait", button=wait(one, f"No enemy {reason}."))
    return fighting or _go_for(state, one, enemies, 0) or waiting
