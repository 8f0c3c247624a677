"""On a sheet: the conditions that someone is under, and whom they hold."""

from typing import NamedTuple

from combat.rules.commands.conditions import RemoveCondition
from combat.rules.commands.grabs import LetGo
from combat.rules.engine.condition import Condition
from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.seen import AnySeen
from combat.rules.engine.usual_conditions import HELD
from combat.rules.powers.power_words import condition_terms
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, command
from combat.screens.shared.condition_words import time_left


class ConditionRow(NamedTuple):
    name: str
    by: str  # whose grab it is
    terms: str
    time_left: str
    end: Payload | None


class ConditionList(Partial):
    template = "table/conditions.html"
    rows: tuple[ConditionRow, ...]
    held: tuple[tuple[str, Payload], ...]  # each name, and letting go of them


def _row(seen: AnyPerception, one: AnySeen, condition: Condition) -> ConditionRow:
    grabber = seen.combatants.get(one.held_by or "") if condition.name == HELD else None
    end = command(RemoveCondition, who=one.id, name=condition.name)
    return ConditionRow(
        condition.name,
        grabber.name if grabber else "",
        " · ".join(condition_terms(seen.game, condition)),
        time_left(condition),
        end if seen.viewer.is_gm else None,
    )


def held_by(seen: AnyPerception, one: AnySeen) -> tuple[tuple[str, Payload], ...]:
    """For whoever controls it: the name of each one that it holds, and letting go of them."""
    held = (other for other in seen.combatants.values() if other.held_by == one.id)
    return tuple(
        (other.name, command(LetGo, who=one.id, held=other.id))
        for other in (held if one.is_controlled else ())
    )


def condition_list(seen: AnyPerception, one: AnySeen) -> ConditionList:
    rows = tuple(_row(seen, one, condition) for condition in one.conditions)
    return ConditionList(rows, held_by(seen, one))
