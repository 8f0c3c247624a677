"""The repair dialog: who could mend each of a toy's wounds, how long it takes, and the chance."""

from combat.rules.commands.wounds import Heal
from combat.rules.toys.perception.repair_options import KnownWound, RepairOption, WoundToMend
from combat.rules.toys.perception.seen import Seen
from combat.rules.toys.perception.table import Perception
from combat.rules.toys.repairs.repair import Repair
from combat.rules.toys.ruleset import SKILLS
from combat.rules.value import Value
from combat.screens.dialog import Builders, Dialog, Request
from combat.screens.payload import Payload, command
from combat.screens.shared.modifier import ModifierField
from combat.screens.shared.wounds import health_of
from combat.screens.toys.actions.repair import MaterialsTick, RepairMethod, wound_arguments
from combat.screens.toys.hurt_parts import HurtParts

_MOST_OTHERS = 3


class WhoNeedsMending(Dialog):
    template = "toys/dialogs/who_needs_mending.html"
    is_live = True
    health_of = staticmethod(health_of)

    toys: tuple[Seen, ...]


class Menders(Value):
    """Who could mend one wound."""

    wound: KnownWound
    ready: tuple[RepairOption, ...]  # this seat may send them now
    others: tuple[RepairOption, ...]
    why_nots: tuple[str, ...]
    heal: Payload | None  # the GM's way, with no roll

    def value(self, repair: RepairOption) -> Payload:
        return wound_arguments(self.wound, who=repair.mender, target=repair.target)


class RepairDialog(Dialog):
    template = "toys/dialogs/repair.html"
    is_live = True
    repair = command(Repair)
    materials = MaterialsTick()

    one: Seen
    also_hurt: tuple[Seen, ...]  # on its side
    wounds: tuple[Menders, ...]
    seconds: int  # for one try
    chosen: RepairOption | None
    method: RepairMethod
    is_fight: bool
    takes_typed_dice: bool


def repair(request: Request[Perception]) -> Dialog:
    """Once the toy is whole, it goes on to the next on its side."""
    seen = request.perception
    hurt = tuple(t for t in seen.combatants.values() if t.sheet and t.worst_wound and not t.is_dead)
    if not request.query.get("who"):
        return WhoNeedsMending(hurt)
    one = seen.combatants[request.who]
    friends = [toy for toy in hurt if toy.side == one.side and toy.id != one.id]
    if friends and one.sheet and not one.worst_wound:
        one = friends.pop(0)
    to_mend = seen.wounds_to_mend(one)
    wounds = tuple(_menders(seen, one, wound) for wound in to_mend)
    ready = [option for wound in wounds for option in wound.ready]
    return RepairDialog(
        one=one,
        also_hurt=tuple(friends),
        wounds=wounds,
        seconds=to_mend[0].seconds if to_mend else 0,
        chosen=ready[0] if ready else None,
        method=_method(seen, [seen.combatants[option.mender] for option in ready]),
        is_fight=seen.is_fight,
        takes_typed_dice=seen.options.typed_dice,
    )


def _menders(seen: Perception, one: Seen, to_mend: WoundToMend) -> Menders:
    """A seat is told why the toy cannot mend itself, and a player why their own toys cannot."""
    wound, is_gm = to_mend.wound, seen.viewer.is_gm
    controlled = {toy.id for toy in seen.controlled}
    explained = {one.id} if is_gm else {one.id, *controlled}
    able = [option for option in to_mend.repairs if not option.why_not]
    ready = tuple(o for o in able if o.mender in controlled and not o.why_not_now)
    heal = command(Heal, who=one.id, level=wound.level, part=wound.part)
    return Menders(
        wound=wound,
        ready=ready,
        others=tuple(option for option in able if option not in ready)[:_MOST_OTHERS],
        why_nots=tuple(o.why_not for o in to_mend.repairs if o.why_not and o.mender in explained),
        heal=heal if is_gm and not one.is_dead else None,
    )


def _method(seen: Perception, menders: list[Seen]) -> RepairMethod:
    is_gm = seen.viewer.is_gm
    skills = [skill for one in menders if one.sheet for skill in one.sheet.repair_skills]
    if is_gm:
        skills += sorted(SKILLS, key=str.lower)
    hurt = (part for one in menders for part in one.hurt_parts or ())
    return RepairMethod(
        usual="The usual one",
        skills=tuple(dict.fromkeys(skills)),
        modifier=ModifierField() if is_gm else None,
        hurt_parts=HurtParts(tuple(dict.fromkeys(hurt))),
    )


DIALOGS: Builders = {"repair": repair}
