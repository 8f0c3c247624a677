"""A turn: a tab for each weapon while the action is left, and one for the move."""

from collections.abc import Iterator
from functools import partial

from combat.rules.engine.advice import MoveCloser, Wait
from combat.rules.plain_fudge.attacks.attack import Attack
from combat.rules.plain_fudge.perception.table import Perception, TurnOptions
from combat.rules.plain_fudge.sheet import Weapon
from combat.rules.plain_fudge.turns import Move
from combat.screens.fragment import Partial
from combat.screens.payload import arguments, command
from combat.screens.plain_fudge.fudge_points import Boost, boost
from combat.screens.plain_fudge.weapons import WeaponLine, weapon_line
from combat.screens.shared.cover import CoverField
from combat.screens.shared.modifier import ModifierField
from combat.screens.shared.ranked_turns import forms
from combat.screens.shared.ranked_turns.turn import Turn, Way, attack_key, turn_of, turn_parts


class AttackForm(forms.AttackForm, kw_only=True):
    template = "fudge/attack.html"
    and_end_turn = arguments(Attack, end_turn=True)

    weapon: WeaponLine
    boost: Boost | None


class Aim(Partial):
    template = "fudge/aim.html"
    cover: CoverField | None
    difficulties: tuple[str, ...]  # that the GM may state for a shot
    modifier: ModifierField | None


def _weapon(options: TurnOptions, name: str) -> Weapon:
    """That of this name, or else the first."""
    return next((one for one in options.weapons if one.name == name), options.weapons[0])


def _attack_form(seen: Perception, options: TurnOptions, name: str) -> AttackForm:
    one, weapon = seen.combatants[options.who], _weapon(options, name)
    return AttackForm.of(
        seen,
        one.id,
        weapon.name,
        options.advice.target,
        is_ranged=bool(weapon.range),
        weapon=one.sheet and weapon_line(one.sheet, weapon),
        boost=boost(one),
    )


def _aim(seen: Perception, options: TurnOptions, name: str) -> Aim:
    is_shot, is_gm = bool(_weapon(options, name).range), seen.viewer.is_gm
    return Aim(
        CoverField() if is_shot else None,
        seen.game.ruleset.ladder.words if is_shot and is_gm else (),
        ModifierField("Modifier to hit") if is_gm else None,
    )


def _move_form(seen: Perception, options: TurnOptions) -> Partial:
    return forms.move_form(seen, options.who, options.yards, "yard", options.advice.step, Move)


def _ways(seen: Perception, options: TurnOptions) -> Iterator[Way]:
    """A tap on a foe opens the first weapon, so with every foe far off the ranged ones lead."""
    weapons = () if options.why_not_act else options.weapons
    if options.advice.step:
        weapons = tuple(sorted(weapons, key=lambda weapon: not weapon.range))
    for name in (weapon.name for weapon in weapons):
        attack = command(Attack, who=options.who, weapon=name)
        yield Way("attack", attack, partial(_attack_form, seen, options, name), name)
    if not options.why_not_move:
        yield Way("move", command(Move, who=options.who), partial(_move_form, seen, options))


def turn(seen: Perception, options: TurnOptions) -> Turn:
    one, advice = seen.combatants[options.who], options.advice
    first = "wait" if isinstance(advice.step, Wait) else "move"
    can_shoot = any(weapon.range for weapon in options.weapons)
    return turn_of(
        seen,
        one.id,
        _ways(seen, options),
        opened=first if advice.step else attack_key(advice.weapon),
        step=seen.has_action(one) + seen.has_move(one),
        advised=advice.step,
        move=Move,
        prefers_power=isinstance(advice.step, MoveCloser) and not can_shoot,
    )


PARTS = turn_parts(
    Perception.turn_options,
    {"turn": turn, "move-form": _move_form},
    {"attack-form": _attack_form, "aim": _aim},
)
