"""Attacking: with what, at whom, and where to aim."""

from combat.rules.toys.attacks.attack import Attack
from combat.rules.toys.characters.sheet import USUAL_PARTS
from combat.rules.toys.perception.action_options import ActionOptions, AttackOption
from combat.rules.toys.perception.table import Perception
from combat.screens.fragment import Partial
from combat.screens.payload import arguments
from combat.screens.shared.cover import CoverField
from combat.screens.shared.modifier import ModifierField
from combat.screens.shared.prompt import targets_for
from combat.screens.shared.ranked_turns import forms
from combat.screens.toys.hurt_parts import HurtParts


class AttackForm(forms.AttackForm, kw_only=True):
    template = "toys/actions/attack.html"
    and_end_turn = arguments(Attack, end_turn=True)
    once = arguments(Attack, whole_turn=False)

    attack: AttackOption
    has_two_actions: bool


class Aim(Partial):
    template = "toys/actions/aim.html"
    parts: tuple[str, ...]
    modifier: ModifierField | None
    hurt_parts: HurtParts
    cover: CoverField | None


def attack_form(seen: Perception, options: ActionOptions, name: str = "") -> AttackForm:
    """With the attack of that name, or else the advised one."""
    attacks = {attack.name: attack for attack in options.attacks}
    attack = attacks.get(name) or attacks[options.attack]
    return AttackForm.of(
        seen,
        options.who,
        attack.name,
        options.target,
        is_ranged=attack.is_from_afar,
        attack=attack,
        has_two_actions=options.actions_left > 1,
    )


def aim(seen: Perception, options: ActionOptions) -> Aim:
    """Where a target's parts are not known, the usual ones are a fair guess."""
    among = targets_for(seen, seen.combatants[options.who])
    sheets = (seen.combatants[target.id].sheet for target in among)
    parts = (part for sheet in sheets for part in (sheet.parts if sheet else USUAL_PARTS))
    modifier = ModifierField("Modifier to hit") if seen.viewer.is_gm else None
    cover = CoverField() if options.is_cover_worked_out else None
    return Aim(tuple(dict.fromkeys(parts)), modifier, HurtParts(options.hurt_parts), cover)
