"""The combatants and the traits that a form offers."""

from collections.abc import Iterable

from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.seen import AnySeen
from combat.rules.fudge.ruleset import Ruleset

Option = tuple[str, str]  # a value, and its label


def combatant_options(seen: AnyPerception) -> tuple[Option, ...]:
    """All but the dead."""
    return tuple(
        (one.id, f"{one.name} (hidden)" if one.hidden else one.name)
        for one in seen.combatants.values()
        if not one.is_dead
    )


def trait_options(ruleset: Ruleset, of: Iterable[AnySeen], chosen: str = "") -> tuple[str, ...]:
    """A list to pick from, since a misspelt trait would quietly be rolled as Poor."""
    own = (skill for one in of if one.sheet for skill in sorted(one.sheet.skills, key=str.lower))
    names = (*ruleset.attributes, *own, chosen, *sorted(ruleset.skills, key=str.lower))
    first: dict[str, str] = {}
    for name in filter(None, names):
        first.setdefault(name.lower(), name)
    return tuple(first.values())
