"""Who faces whom in a duel, and how far it has come."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class Duellist:
    """With its roll at this stage, once that is made."""

    who: str
    result: int | None = None
    is_bust: bool = False
    weapon: str = ""


@dataclass(frozen=True, kw_only=True)
class Duel:
    sides: tuple[Duellist, Duellist]
    stage: Literal["stare", "draw"] = "stare"
    steadier: str = ""  # who won the stare-down

    def seen_from(self, who: str) -> tuple[Duellist, Duellist]:
        """That side, and then the other."""
        first, second = self.sides
        return (first, second) if first.who == who else (second, first)
