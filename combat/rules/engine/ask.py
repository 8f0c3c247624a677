"""Rolls that wait for a player."""

from dataclasses import dataclass

from combat.rules.powers.model import Effect


@dataclass(frozen=True, kw_only=True)
class Ask:
    """A roll that the GM has asked for."""

    who: str
    trait: str
    difficulty: int
    failure: tuple[Effect, ...] = ()  # what whoever fails it suffers
