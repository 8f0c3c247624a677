"""What is kept of the latest command that rolled, so that it can be played again."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from combat.rules.engine.viewer import Role
from combat.rules.fudge.dice import Roll

Face = Annotated[int, Field(ge=-1, le=1)]
LuckUses = tuple[tuple[str, int], ...]  # each way to use a luck die that helps, with its result


@dataclass(frozen=True, kw_only=True)
class Throw:
    """One roll's faces, and all that chance decided between it and the next roll."""

    who: str = ""  # nobody, for what came before the first
    number: int = 0  # among that combatant's rolls, from 1
    base: tuple[Face, ...] = ()
    typed: bool = False
    extras: tuple[Face, ...] = ()  # wound dice, and then the Joker's
    luck: Face | None = None
    dice: tuple[Face, ...] = ()
    cards: tuple[str, ...] = ()
    picks: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Played:
    """A command, with its sender and what undo would put back."""

    command: dict[str, Any]
    role: Role
    seat: str
    name: str
    reversal: dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class OpenRoll:
    """A roll that its roller could still change."""

    number: int
    roll: Roll
    is_public: bool
    luck: LuckUses = ()


@dataclass(frozen=True, kw_only=True)
class LatestRoll:
    played: tuple[Played, ...]  # the command that rolled, and what its roller has done since
    logged: tuple[str, ...]  # the `do` of each log entry that tells of those
    throws: tuple[Throw, ...]
    rolls: tuple[OpenRoll, ...]
    attempt: int = 1
