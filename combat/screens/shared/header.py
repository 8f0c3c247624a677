"""The bar at the top of the page, and the chat's list of listeners."""

from combat.rules.commands.undo import Undo
from combat.rules.engine.viewer import Viewer
from combat.rules.words import time_of_day
from combat.screens.fragment import Fragment, Partial
from combat.screens.payload import Payload, command
from combat.table.seen_table import AnySeenTable, Note, Undoable


class Status(Fragment):
    template = "table/status.html"
    name: str
    scene: str
    chooses_scene: bool
    has_notes: bool
    round: int
    time: str


class Company(Fragment):
    """How many of the players and GMs are here. The page counts them as they come and go."""

    template = "table/company.html"
    seats: tuple[str, ...]
    is_shown: bool


class Listeners(Fragment):
    template = "table/listeners.html"
    seats: tuple[Viewer, ...]


class PinnedNote(Partial):
    template = "table/pinned_note.html"
    note: Note


class UndoButton(Fragment):
    template = "table/undo_button.html"
    latest: Undoable | None

    @property
    def undo(self) -> Payload:
        return command(Undo, event=self.latest and self.latest.version)


def status(table: AnySeenTable) -> Status:
    seen = table.perception
    scene, notes = (seen.scene.name, seen.scene.notes) if seen.scene else ("", None)
    return Status(
        "status",
        table.name,
        scene,
        seen.viewer.is_gm,
        bool(notes),
        seen.round,
        time_of_day(seen.clock),
    )


def company(table: AnySeenTable) -> Company:
    seats = tuple(seat.seat for seat in table.seats if seat.role != "spectator")
    return Company("company", seats, not table.perception.is_backstage)


def listeners(table: AnySeenTable) -> Listeners:
    you = table.you.seat
    others = [seat for seat in table.seats if seat.seat != you and seat.role != "spectator"]
    return Listeners("listeners", tuple(others))


def pinned_note(table: AnySeenTable) -> PinnedNote | None:
    return PinnedNote(table.note) if table.note.text or table.note.picture else None


def undo_button(table: AnySeenTable) -> UndoButton:
    return UndoButton("undo", table.undoable)
