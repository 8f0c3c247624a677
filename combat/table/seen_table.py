"""A saved table as one seat knows it: its perception of the game, and what is kept beside that."""

from dataclasses import dataclass
from typing import Any, Generic

from combat.rules.engine.perception import PerceptionType
from combat.rules.engine.viewer import Viewer


@dataclass(frozen=True)
class Note:
    text: str
    picture: str


@dataclass(frozen=True)
class Handout:
    """A page that is on show."""

    page: str
    title: str
    shown_at: int
    changed_at: int


@dataclass(frozen=True)
class Undoable:
    version: int
    label: str
    is_private: bool = False  # it was told to nobody, like all that is done in the scene builder


@dataclass(frozen=True)
class RejoinRequest:
    id: int
    name: str
    code: int


@dataclass(frozen=True, kw_only=True, eq=False)
class SeenTable(Generic[PerceptionType]):
    id: str
    name: str
    version: int
    turn_version: int
    you: Viewer
    seats: tuple[Viewer, ...]
    note: Note
    handout: Handout | None  # the latest that it is shown; for a GM, the latest that it may read
    undoable: Undoable | None  # for a GM
    rejoin_requests: tuple[RejoinRequest, ...]  # for a GM
    perception: PerceptionType

    @property
    def players(self) -> tuple[Viewer, ...]:
        return tuple(seat for seat in self.seats if seat.role == "player")


AnySeenTable = SeenTable[Any]
