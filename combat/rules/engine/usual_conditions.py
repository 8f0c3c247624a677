"""The conditions that a game offers its GM. Their terms are our ruling."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from combat.rules.engine.fields import fold
from combat.rules.powers.model import ConditionTerms

AFRAID, HELD, PRONE = "Afraid", "Held", "Prone"


@dataclass(frozen=True, eq=False)
class UsualConditions:
    """Every game's list has `AFRAID`, which a fear check gives, and `HELD`, which a grab does."""

    terms: Mapping[str, Mapping[str, Any]]  # by name
    courage: str = ""  # the trait of a fear check, if the game has one
    strength: str = "Strength"  # the trait that holds someone in a grab, and breaks free of one

    @cached_property
    def usual(self) -> tuple[ConditionTerms, ...]:
        written = ({"name": name, **terms} for name, terms in self.terms.items())
        return tuple(map(ConditionTerms.model_validate, written))

    def by_name(self, name: str) -> ConditionTerms:
        return self.usual[list(self.terms).index(name)]

    def named(self, name: str) -> ConditionTerms | None:
        return next((terms for terms in self.usual if fold(terms.name) == fold(name)), None)


# They name no trait, and so suit any game.
PLAIN_CONDITIONS = UsualConditions(
    {
        PRONE: {"modifier": -1, "move": 0.5},
        "Stunned": {"stunned": True, "rounds": 2},
        AFRAID: {"modifier": -1, "seconds": 600},
        "Burning": {"modifier": -1, "rounds": 3},
        HELD: {"modifier": -1, "move": 0},
        "Blinded": {"modifier": -3},
    }
)
