"""A turn: each way to spend an action is a tab with its own form. Only the open one is drawn."""

from dataclasses import dataclass
from functools import partial
from urllib.parse import quote

from combat.rules.commands.fights import EndTurn
from combat.rules.engine.advice import Wait
from combat.rules.toys.actions import Action
from combat.rules.toys.attacks.attack import Attack
from combat.rules.toys.checks import Check
from combat.rules.toys.moving import Move
from combat.rules.toys.perception.action_options import ActionOptions
from combat.rules.toys.perception.advice import ActionKind
from combat.rules.toys.perception.repair_options import RepairInHand
from combat.rules.toys.perception.table import Perception
from combat.rules.toys.repairs.repair import Repair
from combat.screens.dialog import Builders, Request
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, command
from combat.screens.shared.action_tabs import ActionTab, ActionTabs, DrawnPart
from combat.screens.shared.advice import advised_button
from combat.screens.shared.group_turn import group_tab
from combat.screens.shared.powers_in_play.tabs import with_powers
from combat.screens.shared.prompt import foes_among, targets_for
from combat.screens.toys.actions.attack import aim, attack_form
from combat.screens.toys.actions.check import check_form
from combat.screens.toys.actions.move import move_form
from combat.screens.toys.actions.on_demand import TurnPart, on_demand, turn_key, while_acting
from combat.screens.toys.actions.repair import repair_form, repair_method
from combat.screens.toys.turn_order import RepairProgress

_FORMS: dict[ActionKind, tuple[type[Action], TurnPart]] = {
    "move": (Move, move_form),
    "repair": (Repair, repair_form),
    "check": (Check, check_form),
}


@dataclass(frozen=True)
class Mending(Partial):
    template = "toys/mending.html"
    name: str
    wound: str
    progress: RepairProgress


@dataclass(frozen=True)
class Turn(Partial):
    template = "toys/turn.html"
    mending: Mending | None
    tabs: ActionTabs
    end: Payload


def turn(seen: Perception, options: ActionOptions) -> Turn:
    who, end = options.who, command(EndTurn, who=options.who)
    key, tabs = turn_key(seen, who), []
    if isinstance(options.advised, Wait):
        button = advised_button(who, options.advised, Move)
        tabs.append(ActionTab("wait", "Wait", end, DrawnPart(f"part-wait-{key}", button)))
    tabs += (_attack_tab(seen, options, attack.name) for attack in options.attacks)
    for kind, (action, build) in _FORMS.items():
        place = on_demand(f"{kind}-form", seen, who)
        form = DrawnPart(place.id, build(seen, options)) if kind == options.first else place
        tabs.append(ActionTab(kind, kind.capitalize(), command(action, who=who), form))
    mending = _mending(options.in_hand) if options.in_hand else None
    opened = _attack_key(options.attack) if options.first == "attack" else options.first
    foes = foes_among(targets_for(seen, seen.combatants[who]))
    shown = ActionTabs(key, tuple(tabs), opened, options.actions_left, foes)
    one = seen.combatants[who]
    power = seen.advised_power(one) if isinstance(options.advised, Wait) else None
    shown = with_powers(shown, seen, one, power)
    return Turn(mending, shown.led_by(group_tab(seen, key)), end)


def _attack_key(name: str) -> str:
    return f"attack-{quote(name)}"


def _attack_tab(seen: Perception, options: ActionOptions, name: str) -> ActionTab:
    place = on_demand("attack-form", seen, options.who, name)
    is_open = (options.first, options.attack) == ("attack", name)
    form = DrawnPart(place.id, attack_form(seen, options, name)) if is_open else place
    attack = command(Attack, who=options.who, attack=name, whole_turn=True)
    return ActionTab(_attack_key(name), name, attack, form, is_attack=True)


def _asked_attack(request: Request[Perception]) -> Partial | None:
    return while_acting(partial(attack_form, name=request.query.get("attack", "")))(request)


def _mending(work: RepairInHand) -> Mending:
    progress = RepairProgress("The repair", work.done, work.needed)
    return Mending(work.repair.target_name, work.repair.wound.label, progress)


FORM_PARTS: Builders = {
    "attack-form": _asked_attack,
    "aim": while_acting(aim),
    "repair-method": while_acting(repair_method),
    **{f"{kind}-form": while_acting(build) for kind, (_, build) in _FORMS.items()},
}
