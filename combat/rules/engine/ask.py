"""Rolls that wait for a player."""

from dataclasses import dataclass

from combat.rules.powers.model import Effect


@dataclass(frozen=True)
class Answer:
    who: str  # an id, of one who may since have left
    passed: bool


@dataclass(frozen=True, kw_only=True)
class Ask:
    """A roll that the GM has asked for."""

    who: str
    trait: str
    difficulty: int
    failure: tuple[Effect, ...] = ()  # what whoever fails it suffers
    track: str = ""  # the name of one that it moves, which may be secret or since removed
    answers: tuple[Answer, ...] = ()  # of the others who were asked for it
