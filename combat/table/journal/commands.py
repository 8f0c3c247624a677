"""The journal's commands. They change no game's state, so undo passes over them."""

from typing import ClassVar

from combat import models
from combat.rules.engine.events import Event, Line, Told
from combat.rules.engine.fields import Id, Input, OptionalName
from combat.rules.fudge.ladder import Ladder
from combat.rules.refusal import Forbidden, Refusal
from combat.table.journal import access, audience, history, writing
from combat.table.journal.fields import MOST_DELETED, Text, Title, To
from combat.table.journal.links import Links
from combat.table.seats import tokens
from combat.table.seats.seating import require_gm
from combat.table.storage.snapshot import Seat, Table


class HandoutShown(Event, kind="handout_shown"):
    memorable = True
    page: str
    title: str

    def line(self, ladder: Ladder) -> Line:
        return self.saying(f"shows “{self.title}”")


class JournalCommand(Input):
    do: ClassVar[str]

    def run(self, table: Table, seat: Seat, seen: int | None) -> Told | None:
        """`seen` is the version that its sender had, if it said."""
        raise NotImplementedError


class Write(JournalCommand):
    """Make a page, or replace the one with that id. Without `to`, it is its writer's alone."""

    do = "write"
    id: Id | None = None
    title: Title
    text: Text
    to: To | None = None
    writable: bool | None = None
    folder: OptionalName | None = None

    def run(self, table: Table, seat: Seat, seen: int | None) -> None:
        page = writing.page_to_write(table, seat, self.id or tokens.new_id())
        if seen is not None and seen < page.version:
            raise Refusal("That page has changed since. Read it again first.", "version")
        readers = writing.checked(table, self.to or ())
        writable = page.is_writable if self.writable is None else self.writable
        if access.may_share(page, seat):
            page.readers, page.is_writable = readers, writable
        elif (self.to is not None and readers != page.readers) or writable != page.is_writable:
            raise Forbidden(access.NOT_ITS_WRITER, "to")
        links = Links(table, seat)
        page.title, page.text = self.title, links.bound(links.stored(page, self.text))
        page.folder = page.folder if self.folder is None else self.folder
        writing.save_words(table, seat, page)


class SharePage(JournalCommand):
    do = "share_page"
    id: Id
    to: To = ()
    writable: bool = False

    def run(self, table: Table, seat: Seat, seen: int | None) -> None:
        page = access.find(table.id, seat, self.id)
        if not access.may_share(page, seat):
            raise Forbidden(access.NOT_ITS_WRITER)
        page.readers, page.is_writable = writing.checked(table, self.to), self.writable
        writing.touch(table, page)


class ShowPage(JournalCommand):
    """Put a page before these seats, who can read it from then on."""

    do = "show_page"
    id: Id
    to: To

    def run(self, table: Table, seat: Seat, seen: int | None) -> Told:
        require_gm(table, seat)
        page, to = access.find(table.id, seat, self.id), writing.checked(table, self.to)
        if not to:
            raise Refusal("Choose whom to show it to.", "to")
        if not (access.may_share(page, seat) or audience.covers(page.readers, to)):
            raise Forbidden("Its writer has not shared that page with them all.", "to")
        covered = [one.page for one in table.handouts if audience.covers(to, one.shown_to)]
        models.Page.objects.filter(campaign=table.id, slug__in=covered).update(shown_at=0)
        page.readers = audience.joined(page.readers, to)
        page.shown_at, page.shown_to = table.version + 1, to
        writing.touch(table, page)
        event = HandoutShown(who=seat.name, page=page.slug, title=page.title)
        if self.to == "all":
            return Told(event)
        return Told(event, tuple(sorted({seat.seat, *self.to})), gm=False)


class PutPageAway(JournalCommand):
    """Take a handout off every screen. It stays in their journals."""

    do = "put_page_away"
    id: Id

    def run(self, table: Table, seat: Seat, seen: int | None) -> None:
        require_gm(table, seat)
        access.readable(table.id, seat).filter(slug=self.id).update(shown_at=0)


def _require_may_delete(page: models.Page, seat: Seat) -> None:
    if not access.may_delete(page, seat):
        raise Forbidden("That page is not yours to delete or to bring back.")


class DeletePage(JournalCommand):
    do = "delete_page"
    id: Id

    def run(self, table: Table, seat: Seat, seen: int | None) -> None:
        page = access.find(table.id, seat, self.id)
        _require_may_delete(page, seat)
        page.is_deleted, page.shown_at = True, 0
        writing.touch(table, page)
        deleted = models.Page.objects.filter(campaign=table.id, is_deleted=True)
        oldest = deleted.order_by("-version", "-id").values_list("id", flat=True)[MOST_DELETED:]
        deleted.filter(id__in=list(oldest)).delete()


class RestorePage(JournalCommand):
    do = "restore_page"
    id: Id

    def run(self, table: Table, seat: Seat, seen: int | None) -> None:
        page = access.find(table.id, seat, self.id, deleted=True)
        _require_may_delete(page, seat)
        writing.require_room(table.id)
        page.is_deleted = False
        writing.touch(table, page)


class RestoreText(JournalCommand):
    """Put a page's text back as it was before an erasure. What that erases is kept in turn."""

    do = "restore_text"
    id: Id
    erasure: int

    def run(self, table: Table, seat: Seat, seen: int | None) -> None:
        page = writing.page_to_write(table, seat, access.find(table.id, seat, self.id).slug)
        earlier = history.erasures(page, seat).filter(id=self.erasure).first()
        if earlier is None:
            raise Refusal("That text is no longer kept.", "erasure")
        page.text = earlier.text
        writing.save_words(table, seat, page)


_ALL = (Write, SharePage, ShowPage, PutPageAway, DeletePage, RestorePage, RestoreText)
JOURNAL_COMMANDS: dict[str, type[JournalCommand]] = {kind.do: kind for kind in _ALL}
