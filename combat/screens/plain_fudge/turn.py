"""A turn: a tab for each weapon and power while the action is left, and one for the move."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import quote

from combat.rules.commands.fights import EndTurn
from combat.rules.engine.advice import Wait
from combat.rules.plain_fudge.attacks.attack import Attack
from combat.rules.plain_fudge.perception.seen import Seen
from combat.rules.plain_fudge.perception.table import Perception, TurnOptions
from combat.rules.plain_fudge.turns import Move
from combat.screens.dialog import OnDemand, Request
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, command
from combat.screens.shared.action_tabs import ActionTab, ActionTabs, DrawnPart
from combat.screens.shared.advice import advised_button
from combat.screens.shared.blow_field import BlowField
from combat.screens.shared.group_turn import group_tab
from combat.screens.shared.powers_in_play.tabs import with_powers
from combat.screens.shared.prompt import Targets, first_target, foes_among, targets_for


@dataclass(frozen=True)
class AttackForm(Partial):
    template = "fudge/attack.html"
    targets: Targets
    blow: BlowField | None
    takes_typed_dice: bool


@dataclass(frozen=True)
class MoveForm(Partial):
    template = "fudge/move.html"
    yards: float
    is_on_floor: bool


class _Way(NamedTuple):
    key: str
    label: str
    command: Payload
    form: Partial


def _ways(seen: Perception, one: Seen, options: TurnOptions) -> Iterator[_Way]:
    who, advice, among = one.id, options.advice, targets_for(seen, one)
    targets = Targets("target", among, first_target(among, advice.target), options.is_on_floor)
    if advice.step:
        label = "Wait" if isinstance(advice.step, Wait) else "Get closer"
        yield _Way(
            "advice", label, command(EndTurn, who=who), advised_button(who, advice.step, Move)
        )
    for weapon in () if options.why_not_act or not among else options.weapons:
        form = AttackForm(targets, None if weapon.range else BlowField(), seen.options.typed_dice)
        attack = command(Attack, who=who, weapon=weapon.name)
        yield _Way(f"attack-{quote(weapon.name)}", weapon.name, attack, form)
    if not options.why_not_move:
        yield _Way(
            "move", "Move", command(Move, who=who), MoveForm(options.yards, options.is_on_floor)
        )


def turn(seen: Perception, one: Seen, options: TurnOptions) -> ActionTabs:
    """Only the open tab's form is drawn."""
    advice, key, tabs = options.advice, f"{one.id}-{seen.round}", []
    opened = "advice" if advice.step else f"attack-{quote(advice.weapon)}"
    for way in _ways(seen, one, options):
        place = OnDemand(f"part-{way.key}-{key}", "way", (("who", one.id), ("way", way.key)))
        form = DrawnPart(place.id, way.form) if way.key == opened else place
        tabs.append(
            ActionTab(way.key, way.label, way.command, form, isinstance(way.form, AttackForm))
        )
    step = seen.has_action(one) + seen.has_move(one)
    shown = ActionTabs(key, tuple(tabs), opened, step, foes_among(targets_for(seen, one)))
    power = seen.advised_power(one) if isinstance(advice.step, Wait) else None
    return with_powers(shown, seen, one, power).led_by(group_tab(seen, key))


def way_form(request: Request[Perception]) -> Partial | None:
    """Nothing, if the request has crossed with the end of the turn."""
    seen, query = request.perception, request.query
    if (options := seen.turn_options()) is None or options.who != query.get("who"):
        return None
    ways = _ways(seen, seen.combatants[options.who], options)
    return next((way.form for way in ways if way.key == query.get("way")), None)
