"""A campaign at one version. It never changes, so threads and caches can share it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from combat.rules.engine.game import AnyGame, Facts
from combat.rules.engine.play import AnyState
from combat.rules.engine.view import Views
from combat.rules.engine.viewer import Viewer
from combat.table.orders import NO_ORDERS, Orders
from combat.table.storage.log import Entry

ID_LENGTH = 10


def home_of(campaign: str) -> str:
    """An encounter's id starts with that of its campaign, whose GMs' links open it too."""
    return campaign[:ID_LENGTH]


@dataclass(frozen=True)
class Seat(Viewer):
    counter: int = 0


@dataclass(frozen=True)
class Knocking:
    id: int
    name: str
    code: int


@dataclass(frozen=True, eq=False)
class Table:
    id: str
    name: str
    game: AnyGame
    version: int
    turn_version: int
    invite_counter: int
    state: AnyState
    seats: Mapping[str, Seat]
    knocks: tuple[Knocking, ...]
    undoable: Entry | None  # what undo would take back
    note: str
    note_picture: str
    webhook: str
    orders: Orders = NO_ORDERS
    trial_seat: str = ""
    # For whatever higher layers work out from this version alone.
    memo: dict[Any, Any] = field(default_factory=dict, init=False, repr=False)

    @property
    def home(self) -> str:
        return home_of(self.id)

    @property
    def is_encounter(self) -> bool:
        return self.id != self.home

    @property
    def views(self) -> Views:
        if Views not in self.memo:
            self.memo[Views] = Views(self.game, self.state)
        views: Views = self.memo[Views]
        return views

    def build_on(self, before: "Table") -> None:
        """Spare the work of describing again whoever has not changed."""
        self.memo[Views] = Views(self.game, self.state, before.views)

    @cached_property
    def _company(self) -> list[Facts]:
        return [{"id": s.seat, "name": s.name, "role": s.role} for s in self.seats.values()]

    def view(self, seat: Viewer) -> Facts:
        """What this seat may know of the table, for pages, pushes and the API alike."""
        return {
            "id": self.id,
            "name": self.name,
            "version": self.version,
            "you": {"id": seat.seat, "name": seat.name, "role": seat.role},
            "seats": self._company,
            "note": {"text": self.note, "picture": self.note_picture},
            **self.views.of(seat),
        }


@dataclass(frozen=True, eq=False)
class Change:
    """One committed step, ready to be broadcast."""

    before: Table
    after: Table
    entry: Entry | None = None
    struck: Entry | None = None  # an earlier entry that this one undid
