"""What a combatant's conditions come to. Every roll, move and wound takes them from here."""

from math import prod
from typing import NamedTuple

from combat.rules.engine.condition import Condition
from combat.rules.engine.fields import fold
from combat.rules.engine.state import Combatant
from combat.rules.engine.viewer import Sight, is_sheet_known
from combat.rules.fudge.dice import Modifier


def conditions_of(one: Combatant) -> tuple[Condition, ...]:
    """Those that are always on, and then the rest. One of the same name stands in for those."""
    if not (always := one.sheet.always_on):
        return one.conditions
    names = {fold(condition.name) for condition in one.conditions}
    return (*(c for c in always if fold(c.name) not in names), *one.conditions)


def public_name(one: Combatant, condition: Condition) -> str:
    """What anyone may hear it called: nothing, if it is part of a foe's sheet."""
    return condition.name if is_sheet_known(one) or condition in one.conditions else ""


class RollTerms(NamedTuple):
    modifiers: tuple[Modifier, ...] = ()
    advantages: tuple[tuple[str, int], ...] = ()  # each with its cause, if that is no secret


_NO_TERMS = RollTerms()


def roll_terms(one: Combatant, *traits: str) -> RollTerms:
    """For a roll that adds these traits up. A condition counts once, however many it is on."""
    if not (conditions := conditions_of(one)):
        return _NO_TERMS
    named = [(public_name(one, c), c) for c in conditions if any(map(c.bears_on, traits))]
    return RollTerms(
        tuple(Modifier(name or "modifier", c.modifier) for name, c in named if c.modifier),
        tuple((name, c.advantage) for name, c in named if c.advantage),
    )


def extra_armour(one: Combatant) -> int:
    conditions = conditions_of(one)
    return sum(condition.armour for condition in conditions) if conditions else 0


def move_under(conditions: tuple[Condition, ...], usual: int) -> float:
    """How far one move goes. Several factors multiply."""
    if not conditions:
        return usual
    far = usual * prod(condition.move for condition in conditions)
    return int(far) if far == int(far) else far


def is_stunned(one: Combatant) -> bool:
    conditions = conditions_of(one)
    return bool(conditions) and any(condition.stunned for condition in conditions)


def has_turn_effects(one: Combatant) -> bool:
    """Whether anything happens as its turn begins."""
    return any(c.stunned or c.each_turn or c.shake_off for c in conditions_of(one))


def seen_conditions(one: Combatant, sight: Sight) -> tuple[Condition, ...]:
    """Those that were given to it, less what would tell of a foe's sheet or its turns."""
    if sight >= Sight.SHEET or not one.conditions:
        return one.conditions
    secret = ["each_turn", "shake_off"]
    if sight < Sight.DEFENCES:
        secret += ["advantage", "armour", "move"]
    blank = {field: Condition.model_fields[field].default for field in secret}
    return tuple(condition.model_copy(update=blank) for condition in one.conditions)
