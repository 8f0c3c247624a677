"""Reading and changing the pinned note."""

from combat.rules.engine.perception import AnyPerception
from combat.screens.dialog import Dialog, Request
from combat.screens.payload import arguments, command
from combat.table.library.pinned_note import Pin
from combat.table.seen_table import Note


class ReadNote(Dialog):
    template = "table/dialogs/note.html"
    is_live = True

    note: Note
    may_change: bool


class PinNote(Dialog):
    template = "table/dialogs/pin.html"
    is_live = True
    pin = command(Pin)
    take_picture_down = command(Pin, picture="")
    unpin = arguments(Pin, text="", picture="")

    note: Note


def read_note(request: Request[AnyPerception]) -> ReadNote:
    return ReadNote(request.table.note, request.table.you.is_gm)


def pin_note(request: Request[AnyPerception]) -> PinNote:
    request.require_gm()
    return PinNote(request.table.note)
