"""The six damage types, and how a toy can react to each."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import AfterValidator

from combat.rules.engine.fields import Name, OptionalName, refuse_repeats
from combat.rules.words import listed, quoted

DAMAGE_TYPES = ("Crushing", "Poking", "Ripping", "Water", "Acid", "Fire")
NORMAL, VULNERABLE, RESISTANT, IMMUNE = REACTIONS = ("normal", "vulnerable", "resistant", "immune")
USUAL_REACTIONS = dict.fromkeys(DAMAGE_TYPES, NORMAL) | {"Water": IMMUNE}
DAMAGE_BONUS = {VULNERABLE: 2, RESISTANT: -2}
# The game's own example toys write Smashing.
SPELLINGS = {name.lower(): name for name in DAMAGE_TYPES} | {"smashing": "Crushing"}


def damage_type(written: str) -> str:
    if written.lower() not in SPELLINGS:
        known = listed(DAMAGE_TYPES, "or")
        raise ValueError(f"{quoted(written)} is not a damage type. Use {known}.")
    return SPELLINGS[written.lower()]


def every_reaction(written: Mapping[str, str]) -> dict[str, str]:
    """All six, with the usual one wherever nothing is written."""
    refuse_repeats(map(damage_type, written))
    for reaction in written.values():
        if reaction and reaction.lower() not in REACTIONS:
            known = listed(REACTIONS, "or")
            raise ValueError(f"{quoted(reaction)} is not a reaction. Use {known}.")
    return USUAL_REACTIONS | {damage_type(kind): to.lower() for kind, to in written.items() if to}


DamageType = Annotated[Name, AfterValidator(damage_type)]
OptionalDamageType = Annotated[OptionalName, AfterValidator(lambda t: t and damage_type(t))]
