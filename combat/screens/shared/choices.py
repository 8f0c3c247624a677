"""The combatants and the traits that a form offers."""

from collections.abc import Iterable
from typing import get_args

from combat.rules.engine.game import AnyGame
from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.seen import AnySeen
from combat.rules.engine.sheet import Side
from combat.rules.fudge.ruleset import Ruleset

Option = tuple[str, str]  # a value, and its label
SIDES: tuple[Side, ...] = get_args(Side)


def side_options(game: AnyGame) -> tuple[Option, ...]:
    return tuple(
        (side, game.wording.heroes if side == "heroes" else side.title()) for side in SIDES
    )


def combatant_options(seen: AnyPerception) -> tuple[Option, ...]:
    """All but the dead."""
    return tuple(
        (one.id, f"{one.name} (hidden)" if one.is_unseen else one.name)
        for one in seen.combatants.values()
        if not one.is_dead
    )


def ticked_first(
    seen: AnyPerception, picked: Iterable[str]
) -> tuple[tuple[Option, ...], tuple[str, ...]]:
    """The same with those who were picked first, and their ids."""
    ticked = tuple(seen.find(who).id for who in picked)
    everyone = combatant_options(seen)
    return tuple(sorted(everyone, key=lambda option: option[0] not in ticked)), ticked


def trait_options(ruleset: Ruleset, of: Iterable[AnySeen], chosen: str = "") -> tuple[str, ...]:
    """A list to pick from, since a misspelt trait would quietly be rolled as Poor."""
    own = (skill for one in of if one.sheet for skill in sorted(one.sheet.skills, key=str.lower))
    names = (*ruleset.attributes, *own, chosen, *sorted(ruleset.skills, key=str.lower))
    first: dict[str, str] = {}
    for name in filter(None, names):
        first.setdefault(name.lower(), name)
    return tuple(first.values())
