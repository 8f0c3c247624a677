"""A saved table as one seat knows it: its perception of the game, and what is kept beside that."""

from typing import Any, Generic

from combat.rules.engine.perception import PerceptionType
from combat.rules.engine.viewer import Viewer
from combat.rules.value import Value


class Note(Value):
    text: str
    picture: str


class Handout(Value):
    """A page that is on show."""

    page: str
    title: str
    shown_at: int
    changed_at: int


class Undoable(Value):
    version: int
    label: str
    is_private: bool = False  # it was told to nobody, like all that is done in the scene builder


class RejoinRequest(Value):
    id: int
    name: str
    code: int


class SeenTable(Value, Generic[PerceptionType], kw_only=True):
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
