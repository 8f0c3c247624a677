"""Which handout is on show. A player's page then fetches it, and a GM is reminded of it."""

from combat.screens.fragment import Fragment
from combat.screens.payload import Payload, command
from combat.table.journal.commands import PutPageAway
from combat.table.seen_table import AnySeenTable, Handout


class OnShow(Fragment):
    template = "table/journal/on_show.html"
    handout: Handout | None
    is_gm: bool

    @property
    def put_away(self) -> Payload:
        return command(PutPageAway, id=self.handout and self.handout.page)


def on_show(table: AnySeenTable) -> OnShow:
    return OnShow("on-show", table.handout, table.you.is_gm)
