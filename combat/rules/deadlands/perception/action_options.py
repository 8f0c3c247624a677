"""The ways in which someone could spend a complex action, and why some are barred."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal

from combat.rules.deadlands.attacks import weapon_handling
from combat.rules.deadlands.attacks.attack import why_not_attack
from combat.rules.deadlands.attacks.weapons import Weapon
from combat.rules.deadlands.health.healing import MEDICINE
from combat.rules.deadlands.initiative.complex_actions import why_not_act
from combat.rules.deadlands.perception.patients import Patient, patients
from combat.rules.deadlands.rolls import gather
from combat.rules.deadlands.ruleset import POOR
from combat.rules.deadlands.state import Combatant, State
from combat.rules.engine.viewer import Viewer
from combat.rules.value import Value


class ShootOption(Value):
    weapon: str
    mode: Literal["aimed", "snap"]
    most_shots: int


class StrikeOption(Value):
    weapon: str = ""  # none is bare hands


class DrawOption(Value):
    weapon: str
    is_dropped: bool
    may_quick_draw: bool
    quick_draw_chance: Fraction | None  # None where the table shows no odds


class ReloadOption(Value):
    weapon: str


class HexOption(Value):
    hexes: tuple[str, ...]


class MedicineOption(Value):
    patients: tuple[Patient, ...]  # friends first


class OtherOption(Value):
    """Anything that the table has no rule for."""


AttackOption = ShootOption | StrikeOption
ActionOption = AttackOption | DrawOption | ReloadOption | HexOption | MedicineOption | OtherOption
_Considered = Iterator[tuple[ActionOption, str | None]]  # each with why it is barred, if it is


def action_options(state: State, one: Combatant, viewer: Viewer) -> _Considered:
    """The likeliest first: a weapon in the hand, then one at the hip."""
    for weapon in sorted(one.sheet.weapons, key=lambda w: one.weapons[w.name].state != "drawn"):
        yield from _with_weapon(state, one, weapon)
    spent = why_not_act(state, one.id)
    if one.sheet.hexes:
        yield HexOption(tuple(spell.name for spell in one.sheet.hexes)), spent
    yield StrikeOption(), spent
    # Anyone else can still try it, from the sheet.
    if one.sheet.level(MEDICINE) > POOR and (hurt := patients(state, viewer)):
        friends_first = sorted(hurt, key=lambda p: (p.side == "foes") != one.is_foe)
        yield MedicineOption(tuple(friends_first)), spent
    yield OtherOption(), spent


def _with_weapon(state: State, one: Combatant, weapon: Weapon) -> _Considered:
    name, carried = weapon.name, one.weapons[weapon.name]
    if carried.state != "drawn":
        yield _draw(state, one, weapon), weapon_handling.why_not_draw(state, one.id, weapon)
    elif not weapon.is_ranged:
        yield StrikeOption(name), why_not_attack(state, one.id, weapon, "strike")
    else:
        flurry = min(weapon.rate, carried.loaded)
        for shot in ShootOption(name, "aimed", 1), ShootOption(name, "snap", flurry):
            yield shot, why_not_attack(state, one.id, weapon, shot.mode)
        if carried.loaded < weapon.shots:
            yield ReloadOption(name), weapon_handling.why_not_reload(state, one.id, weapon)


def _draw(state: State, one: Combatant, weapon: Weapon) -> DrawOption:
    may_quick_draw = weapon_handling.why_not_quick_draw(state, one.id, weapon) is None
    chance = None
    if may_quick_draw and state.setting.options.show_odds:
        chance = gather(state, one, weapon_handling.QUICK_DRAW).chance(weapon.quick_draw)
    is_dropped = one.weapons[weapon.name].state == "dropped"
    return DrawOption(weapon.name, is_dropped, may_quick_draw, chance)
