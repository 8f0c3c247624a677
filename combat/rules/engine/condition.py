"""How a combatant stands, and the conditions that it is under."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["up", "down", "dead"]


@dataclass(frozen=True, kw_only=True)
class Condition:
    name: str
    modifier: int = 0
    rounds: int | None = None
