"""Which way to spend an action is opened first, and so gets the bright button."""

from typing import Literal, NamedTuple

from combat.rules.engine.advice import (
    MoveCloser,
    OpenDoor,
    Wait,
    enemies_in_order,
    is_held_still,
    step_towards,
)
from combat.rules.scenes.cover import cover_for
from combat.rules.scenes.mat import distance
from combat.rules.scenes.terrain import Terrain, terrain_for, terrain_for_advice
from combat.rules.toys.attacks.reach import CLOSE, is_plainly_too_far
from combat.rules.toys.attacks.worth import Arm, arms_of, mark_of
from combat.rules.toys.state import Combatant, State

_MUCH_WORSE = 5  # times less harm than the toy's best attack would do
_NEXT_TO_NOTHING = 0.002  # such as Water, on a toy that is probably immune
_TOKEN_INCHES = 4

ActionKind = Literal["wait", "attack", "move", "repair", "check"]


class Advice(NamedTuple):
    kind: ActionKind
    attack: str = ""
    target: str = ""
    step: MoveCloser | OpenDoor | Wait | None = None


def _can_reach(state: State, one: Combatant, skill: str, enemy: Combatant) -> bool:
    if is_plainly_too_far(skill, distance(one, enemy) or 0):
        return False
    return not cover_for(state, one, enemy, CLOSE, as_known=bool(one.seat)).is_blocked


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
            can_reach = _can_reach(state, one, arm.attack.skill, enemy)
            return Advice("attack", arm.attack.name, enemy.id) if can_reach else None
    return None


def _go_for(
    state: State, one: Combatant, enemies: list[Combatant], least: float, terrain: Terrain | None
) -> Advice | None:
    """Attack someone who is within reach, or else head for the nearest who can be harmed."""
    far = []
    for enemy in enemies:
        inches = distance(one, enemy) or 0
        for arm in _useful_arms(state, one, enemy, least):
            if _can_reach(state, one, arm.attack.skill, enemy):
                return Advice("attack", arm.attack.name, enemy.id)
            far.append((inches - arm.reach, arm, enemy))
    if not far:
        return None
    if is_held_still(state, one):
        return Advice("wait", step=Wait("No enemy is within reach, and moves are locked."))
    if not one.inches:
        return Advice("wait", step=Wait(f"No enemy is within reach, and {one.name} cannot move."))
    if terrain:
        nearest = terrain.nearest((option, option[2].at, option[1].reach) for option in far)
    else:
        nearest = min(far, key=lambda option: option[0])
    if nearest is None:
        return Advice(
            "wait", step=Wait("No enemy is within reach, and no way leads to one nearby.")
        )
    (_, arm, enemy), pace = nearest, one.inches
    move = step_towards(state, one, enemy, terrain, within=arm.reach, pace=pace, size=_TOKEN_INCHES)
    return Advice("move", arm.attack.name, enemy.id, move)


def _at_last_target(
    state: State, one: Combatant, enemies: list[Combatant], advice: Advice
) -> Advice:
    """The last target is kept even if another is easier to harm, unless it is out of reach."""
    last, attack = enemies[0], one.sheet.attack(advice.attack)
    if not (one.habit and last.id == one.habit.target and attack and advice.kind == "attack"):
        return advice
    return advice._replace(target=last.id) if _can_reach(state, one, attack.skill, last) else advice


def advise_against(state: State, one: Combatant, target: Combatant) -> Advice | None:
    """For a target that is already chosen. None if nothing that the toy has could harm it."""
    terrain = terrain_for(state, one, CLOSE)
    advice = _go_for(state, one, [target], _NEXT_TO_NOTHING, terrain)
    return advice or _go_for(state, one, [target], 0, terrain)


def advise(state: State, one: Combatant, *, is_mending: bool, could_mend: bool) -> Advice:
    terrain = terrain_for_advice(state, one, CLOSE)
    enemies = enemies_in_order(state, one, one.habit.target if one.habit else "", terrain)
    fighting = _again(state, one, enemies) or _go_for(
        state, one, enemies, _NEXT_TO_NOTHING, terrain
    )
    if not (fighting or could_mend or is_mending):
        fighting = _go_for(state, one, enemies, 0, terrain)
    fighting = fighting and _at_last_target(state, one, enemies, fighting)
    if is_mending or (could_mend and not fighting):
        return fighting._replace(kind="repair", step=None) if fighting else Advice("repair")
    reason = "can be harmed by this toy's attacks" if enemies else "is in sight to attack"
    return fighting or Advice("wait", step=Wait(f"No enemy {reason}."))
