"""A turn: each way to spend an action is a tab with its own form. Only the open one is drawn."""

from collections.abc import Callable, Iterator
from functools import partial

from combat.rules.toys.actions import Action
from combat.rules.toys.attacks.attack import Attack
from combat.rules.toys.checks import Check
from combat.rules.toys.moving import Move
from combat.rules.toys.perception.action_options import ActionOptions
from combat.rules.toys.perception.advice import ActionKind
from combat.rules.toys.perception.repair_options import RepairInHand
from combat.rules.toys.perception.table import Perception
from combat.rules.toys.repairs.repair import Repair
from combat.screens.fragment import Partial
from combat.screens.payload import command
from combat.screens.shared.ranked_turns import forms
from combat.screens.shared.ranked_turns.turn import Turn, Way, attack_key, turn_of, turn_parts
from combat.screens.toys.actions.attack import aim, attack_form
from combat.screens.toys.actions.check import check_form
from combat.screens.toys.actions.repair import repair_form, repair_method
from combat.screens.toys.turn_order import RepairProgress


def _move_form(seen: Perception, options: ActionOptions) -> Partial:
    return forms.move_form(seen, options.who, options.inches, "inch", options.advised, Move)


_FORMS: dict[ActionKind, tuple[type[Action], Callable[[Perception, ActionOptions], Partial]]] = {
    "move": (Move, _move_form),
    "repair": (Repair, repair_form),
    "check": (Check, check_form),
}


class Mending(Partial):
    template = "toys/mending.html"
    name: str
    wound: str
    progress: RepairProgress


def _ways(seen: Perception, options: ActionOptions) -> Iterator[Way]:
    for name in (attack.name for attack in options.attacks):
        attack = command(Attack, who=options.who, attack=name, whole_turn=True)
        yield Way("attack", attack, partial(attack_form, seen, options, name), name)
    for kind, (action, build) in _FORMS.items():
        yield Way(kind, command(action, who=options.who), partial(build, seen, options))


def turn(seen: Perception, options: ActionOptions) -> Turn:
    return turn_of(
        seen,
        options.who,
        _ways(seen, options),
        opened=attack_key(options.attack) if options.first == "attack" else options.first,
        step=options.actions_left,
        advised=options.advised,
        move=Move,
        under_way=_mending(options.in_hand) if options.in_hand else None,
    )


def _mending(work: RepairInHand) -> Mending:
    progress = RepairProgress("The repair", work.done, work.needed)
    return Mending(work.repair.target_name, work.repair.wound.label, progress)


PARTS = turn_parts(
    Perception.action_options,
    {
        "turn": turn,
        "aim": aim,
        "repair-method": repair_method,
        **{f"{kind}-form": build for kind, (_, build) in _FORMS.items()},
    },
    {"attack-form": attack_form},
)
