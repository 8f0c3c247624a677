"""Attacking: with what, at whom, and where to aim."""

from dataclasses import dataclass

from combat.rules.toys.attacks.attack import Attack
from combat.rules.toys.characters.sheet import USUAL_PARTS
from combat.rules.toys.perception.action_options import ActionOptions, AttackOption
from combat.rules.toys.perception.table import Perception
from combat.screens.dialog import OnDemand
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, arguments
from combat.screens.shared.blow_field import BlowField
from combat.screens.shared.conditions import held_by
from combat.screens.shared.cover import CoverField
from combat.screens.shared.prompt import Targets, first_target, targets_for
from combat.screens.toys.actions.on_demand import on_demand
from combat.screens.toys.hurt_parts import HurtParts
from combat.screens.toys.modifier import ModifierField


@dataclass(frozen=True)
class AttackForm(Partial):
    template = "toys/actions/attack.html"
    and_end_turn = arguments(Attack, end_turn=True)
    once = arguments(Attack, whole_turn=False)

    attack: AttackOption
    targets: Targets
    takes_typed_dice: bool
    has_two_actions: bool
    aim: OnDemand
    blow: BlowField | None
    held: tuple[tuple[str, Payload], ...]  # each name, and letting go of them


@dataclass(frozen=True)
class Aim(Partial):
    template = "toys/actions/aim.html"
    parts: tuple[str, ...]
    modifier: ModifierField | None
    hurt_parts: HurtParts
    cover: CoverField | None


def attack_form(seen: Perception, options: ActionOptions, name: str = "") -> AttackForm:
    """With the attack of that name, or else the advised one."""
    attacks = {attack.name: attack for attack in options.attacks}
    among = targets_for(seen, seen.combatants[options.who])
    attack = attacks.get(name) or attacks[options.attack]
    chosen = first_target(among, options.target)
    return AttackForm(
        attack=attack,
        targets=Targets("target", among, chosen, options.is_on_mat),
        takes_typed_dice=seen.options.typed_dice,
        has_two_actions=options.actions_left > 1,
        aim=on_demand("aim", seen, options.who, attack.name),
        blow=None if attack.is_from_afar else BlowField(),
        held=held_by(seen, seen.combatants[options.who]),
    )


def aim(seen: Perception, options: ActionOptions) -> Aim:
    """Where a target's parts are not known, the usual ones are a fair guess."""
    among = targets_for(seen, seen.combatants[options.who])
    sheets = (seen.combatants[target.id].sheet for target in among)
    parts = (part for sheet in sheets for part in (sheet.parts if sheet else USUAL_PARTS))
    modifier = ModifierField("Modifier to hit") if seen.viewer.is_gm else None
    cover = CoverField() if options.is_cover_worked_out else None
    return Aim(tuple(dict.fromkeys(parts)), modifier, HurtParts(options.hurt_parts), cover)
