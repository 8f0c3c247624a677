"""Repairing in a fight: which wound, and with what skill."""

from combat.rules.toys.perception.action_options import ActionOptions
from combat.rules.toys.perception.repair_options import KnownWound, RepairOption
from combat.rules.toys.perception.table import Perception
from combat.rules.toys.repairs.repair import Repair
from combat.rules.value import Value
from combat.screens.dialog import OnDemand
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, arguments
from combat.screens.shared.modifier import ModifierField
from combat.screens.shared.ranked_turns.turn import on_demand
from combat.screens.toys.hurt_parts import HurtParts


class WoundChoice(Value):
    repair: RepairOption
    is_long: bool  # it could take up more than one of this turn's actions

    @property
    def value(self) -> Payload:
        return wound_arguments(self.repair.wound, target=self.repair.target)


class MaterialsTick(Partial):
    template = "toys/actions/materials.html"
    is_ticked: bool = False


class RepairForm(Partial):
    template = "toys/actions/repair.html"
    all_turn = arguments(Repair, whole_turn=True)

    name: str
    choices: tuple[WoundChoice, ...]
    materials: MaterialsTick
    takes_typed_dice: bool
    method: OnDemand


class RepairMethod(Partial):
    template = "toys/actions/repair_method.html"
    usual: str  # what is used if no skill is picked
    skills: tuple[str, ...]
    modifier: ModifierField | None
    hurt_parts: HurtParts


def wound_arguments(wound: KnownWound, **others: str) -> Payload:
    return arguments(Repair, **others, level=wound.level, part=wound.part, type=wound.type)


def repair_form(seen: Perception, options: ActionOptions) -> RepairForm:
    """The repair in hand comes first."""
    in_hand, repairs = options.in_hand, seen.repair_options(options.who)
    if in_hand:
        begun = in_hand.repair
        others = (r for r in repairs if (r.target, r.wound) != (begun.target, begun.wound))
        repairs = (begun, *others)
    has_time = options.actions_left > 1
    return RepairForm(
        name=options.name,
        choices=tuple(WoundChoice(one, has_time and one.actions_to_go != 1) for one in repairs),
        materials=MaterialsTick(bool(in_hand and in_hand.has_materials)),
        takes_typed_dice=seen.options.typed_dice,
        method=on_demand("repair-method", seen, options.who),
    )


def repair_method(seen: Perception, options: ActionOptions) -> RepairMethod:
    """Only the GM may allow any other skill, or a modifier."""
    is_gm, skills = seen.viewer.is_gm, options.repair_skills
    return RepairMethod(
        usual="As begun" if options.in_hand else skills[0],
        skills=tuple(trait.name for trait in options.traits) if is_gm else skills[1:],
        modifier=ModifierField() if is_gm else None,
        hurt_parts=HurtParts(options.hurt_parts),
    )
