"""What any other action would throw away."""

from combat.rules.engine.losses import Loss
from combat.rules.toys.attacks.attack import Attack
from combat.rules.toys.checks import Check
from combat.rules.toys.moving import Move
from combat.rules.toys.perception.repair_options import RepairInHand
from combat.rules.toys.repairs.repair import Repair
from combat.rules.words import counted

_FREE_CHECKS = tuple(((reason, True),) for reason in ("asked", "secret", "free"))


def loss_of(work: RepairInHand) -> Loss:
    repair, wound = work.repair, work.repair.wound
    same = {"target": repair.target, "level": wound.level, "part": wound.part, "type": wound.type}
    return Loss(
        f"That loses the repair of {repair.target_name}, after {counted(work.done, 'action')}.",
        (Attack.do, Check.do, Move.do, Repair.do),
        ((("do", Repair.do), *same.items()), *_FREE_CHECKS),
    )
