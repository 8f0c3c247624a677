"""The words and picture that the GM pins to the table."""

from typing import Literal

from combat import models
from combat.rules.engine.events import Event
from combat.rules.engine.fields import Id, Notes
from combat.table.commands.admin_command import AdminCommand
from combat.table.journal.pins import keep_pinned
from combat.table.library.pictures import require_picture
from combat.table.storage.snapshot import Seat, Table


class Pinned(Event, kind="pinned"):
    says = "pins a note to the table"
    tone = "quiet"


class Pin(AdminCommand):
    """The note that everyone sees."""

    do = "pin"
    text: Notes | None = None
    picture: Id | Literal[""] | None = None

    def run(self, table: Table, seat: Seat) -> Event | None:
        text = table.note if self.text is None else self.text
        picture = table.note_picture if self.picture is None else self.picture
        require_picture(table.id, picture)
        models.Campaign.objects.filter(id=table.id).update(note=text, note_picture=picture)
        keep_pinned(table, seat, text, picture)
        return Pinned(who=seat.name) if text or picture else None
