"""What the GM adds to a recap. It is kept in the log, where the latest wording stands."""

from typing import Annotated, NamedTuple

from pydantic import Field

from combat import models
from combat.rules.engine.events import Event
from combat.rules.engine.fields import Notes
from combat.rules.refusal import Refusal
from combat.table.commands.admin_command import AdminCommand
from combat.table.storage.log import ENTRY_FIELDS, Entry
from combat.table.storage.snapshot import Seat, Table


class RecapWritten(Event, kind="recap_written"):
    says = "writes in a recap"
    tone = "quiet"
    recap: str  # its address, such as "3" or "after-3"
    text: str = ""


class Words(NamedTuple):
    text: str = ""
    version: int = 0  # at which they were written


def words_for(table: Table, address: str) -> Words:
    written = models.Event.objects.filter(campaign=table.id, do=WriteRecap.do)
    for row in written.only(*ENTRY_FIELDS).order_by("-version").iterator():
        for told in Entry.of(row).told:
            if isinstance(told.event, RecapWritten) and told.event.recap == address:
                return Words(told.event.text, row.version)
    return Words()


class WriteRecap(AdminCommand):
    do = "write_recap"
    recap: Annotated[str, Field(pattern=r"^(after-)?(0|[1-9][0-9]{0,8})$")]
    text: Notes
    replaces: int | None = None  # the version of the words that its writer began from

    def run(self, table: Table, seat: Seat) -> Event | None:
        if int(self.recap.removeprefix("after-")) > table.state.setting.sessions:
            raise Refusal("That session has not been played yet.", "recap")
        now = words_for(table, self.recap)
        if self.text == now.text:
            return None
        if self.replaces not in {None, now.version}:
            raise Refusal(
                "Other words were saved meanwhile. Close this and open it again to read them."
                " Yours are kept here.",
                "text",
            )
        return RecapWritten(who=seat.name, recap=self.recap, text=self.text)
