"""A campaign at one version. It never changes, so threads and caches can share it."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from combat.rules.engine import backstage
from combat.rules.engine.game import AnyGame
from combat.rules.engine.perception import AnyPerception, perceive
from combat.rules.engine.play import AnyState
from combat.rules.engine.view import Json, view_of
from combat.rules.engine.viewer import PUBLIC, Viewer
from combat.table.journal import audience
from combat.table.seen_table import AnySeenTable, Handout, Note, RejoinRequest, SeenTable, Undoable
from combat.table.storage.log import Entry

Kept = TypeVar("Kept")

ID_LENGTH = 10


class Seat(Viewer):
    counter: int = 0


@dataclass(frozen=True)
class OnShow:
    handout: Handout
    readers: str  # with its writer
    shown_to: str

    @property
    def page(self) -> str:
        return self.handout.page

    def is_for(self, viewer: Viewer) -> bool:
        is_shown = viewer.is_gm or audience.includes(self.shown_to, viewer.seat)
        return is_shown and audience.includes(self.readers, viewer.seat)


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
    knocks: tuple[RejoinRequest, ...]
    undoable: Entry | None  # what undo would take back
    note: str
    note_picture: str
    webhook: str
    handouts: tuple[OnShow, ...] = ()  # latest first
    subscribed: frozenset[str] = frozenset()  # the seats that have a push subscription
    extras: Mapping[type, Any] = field(default_factory=dict)  # see `store.extra_readers`
    _real: "Table | None" = field(default=None, repr=False)  # see `builder`
    _kept: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    def builder(self, scene: str) -> "Table | None":
        """For drawing and never for saving: a scene that is not shown, as if it were the table."""
        if self.state.offstage.get(scene) is None:
            return None
        return replace(self, state=backstage.enter(self.state, scene), _real=self)

    @property
    def building(self) -> str | None:
        """The scene, if this came from `builder`."""
        return self.state.scene_id if self._real else None

    @property
    def real(self) -> "Table":
        """The table as the players have it, even from the scene builder."""
        return self._real or self

    def get_extra(self, default: Kept) -> Kept:
        """What another package keeps with the campaign, found by its type."""
        found: Kept = self.extras.get(type(default), default)
        return found

    def with_extra(self, extra: object) -> "Table":
        return replace(self, extras={**self.extras, type(extra): extra})

    def keep(self, key: Hashable, work_out: Callable[[], Kept]) -> Kept:
        """For whatever follows from this version alone."""
        kept: Kept | None = self._kept.get(key)
        if kept is None:
            kept = self._kept[key] = work_out()
        return kept

    def perception(self, viewer: Viewer) -> AnyPerception:
        return self.keep(viewer, lambda: self._perceive(viewer))

    def _perceive(self, viewer: Viewer) -> AnyPerception:
        public = None if viewer == PUBLIC else self.perception(PUBLIC)
        return perceive(self.game, self.state, viewer, public)

    def seen_by(self, viewer: Viewer) -> AnySeenTable:
        """All that a screen may be made from."""
        latest = self.undoable if viewer.is_gm and viewer.seat else None
        return SeenTable(
            id=self.id,
            name=self.name,
            version=self.version,
            turn_version=self.turn_version,
            you=viewer,
            seats=tuple(self.seats.values()),
            note=Note(self.note, self.note_picture),
            handout=next((one.handout for one in self.handouts if one.is_for(viewer)), None),
            undoable=_undoable(latest, self.game, viewer) if latest else None,
            rejoin_requests=self.knocks if viewer.is_gm else (),
            perception=self.perception(viewer),
        )

    def view(self, seat: Viewer) -> Json:
        """The same, for the API."""
        return {
            "id": self.id,
            "name": self.name,
            "version": self.version,
            "you": _seat_json(seat),
            "seats": [_seat_json(other) for other in self.seats.values()],
            "note": {"text": self.note, "picture": self.note_picture},
            **view_of(self.perception(seat)),
        }


def _undoable(entry: Entry, game: AnyGame, gm: Viewer) -> Undoable:
    is_private = bool(entry.told) and all(told.is_unheard for told in entry.told)
    return Undoable(entry.version, entry.undo_label(game, gm), is_private)


def _seat_json(seat: Viewer) -> Json:
    return {"id": seat.seat, "name": seat.name, "role": seat.role}


@dataclass(frozen=True, eq=False)
class Change:
    """One committed step, ready to be broadcast."""

    before: Table
    after: Table
    entry: Entry | None = None
    struck: Entry | None = None  # an earlier entry that this one undid
