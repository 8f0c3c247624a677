"""How a combatant stands, and the conditions that it is under."""

from dataclasses import dataclass
from typing import Literal, Self

from combat.rules.powers.model import ConditionTerms

Status = Literal["up", "down", "dead"]


class Condition(ConditionTerms):
    """Its `rounds` or `seconds` are what is left of it."""

    always_written = ("modifier", "rounds")

    # Saved data has no bounds on these three.
    name: str
    modifier: int = 0
    rounds: int | None = None

    @classmethod
    def of(cls, terms: ConditionTerms) -> "Condition":
        return cls.model_construct(**{field: getattr(terms, field) for field in cls.model_fields})

    def after(self, rounds: int, seconds: int) -> Self | None:
        """What is left once this much time has passed, if anything."""
        if self.rounds is not None:
            field, left = "rounds", self.rounds - rounds
        elif self.seconds is not None:
            field, left = "seconds", self.seconds - seconds
        else:
            return self
        return self.model_copy(update={field: left}) if left > 0 else None


@dataclass(frozen=True, kw_only=True)
class Grip:
    """Whose grab it is that holds someone."""

    by: str
    reach: float | None = None  # on a floor, how far apart the two can be
