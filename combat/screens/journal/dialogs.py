"""The journal's contents, and reading, writing and sharing one page."""

from collections.abc import Sequence

from markupsafe import Markup

from combat.rules.engine.viewer import Viewer
from combat.rules.searching import LONGEST_QUERY
from combat.rules.value import Value
from combat.rules.words import counted
from combat.screens.dialog import Dialog
from combat.screens.payload import Payload, command
from combat.table.journal import commands
from combat.table.journal.fields import LONGEST_TITLE


class Listed(Value):
    id: str
    title: str
    readers: str  # in words
    is_written: bool = True
    is_on_show: bool = False

    @property
    def restore(self) -> Payload:
        return command(commands.RestorePage, id=self.id)


class Folder(Value):
    name: str
    count: int
    pages: Sequence[Listed]  # none, if it has to be opened


class Shelves(Dialog, kw_only=True):
    template = "table/journal/shelves.html"
    query: str
    folder: str
    pages: Sequence[Listed]
    folders: Sequence[Folder]
    more: int  # how many pages to list next, if there are more
    deleted: int
    is_gm: bool


class Contents(Dialog):
    template = "table/journal/contents.html"
    longest_query = LONGEST_QUERY
    shelves: Shelves
    shown: int
    may_write: bool


class DeletedPages(Dialog):
    template = "table/journal/deleted.html"
    is_live = True
    pages: Sequence[Listed]


class ReadPage(Dialog, kw_only=True):
    template = "table/journal/page.html"
    is_live = True
    id: str
    title: str
    html: Markup
    folder: str
    readers: str
    is_on_show: bool
    may_write: bool
    has_history: bool
    may_share: bool
    may_show: bool
    may_delete: bool

    @property
    def delete(self) -> Payload:
        return command(commands.DeletePage, id=self.id)

    @property
    def put_away(self) -> Payload:
        return command(commands.PutPageAway, id=self.id)


class EarlierText(Dialog, kw_only=True):
    template = "table/journal/earlier.html"
    id: str
    title: str
    erasure: int
    eraser: str
    words: int
    html: Markup
    older: str  # the erasures on either side, if there are any
    newer: str

    @property
    def how_much(self) -> str:
        return counted(self.words, "word")

    @property
    def bring_back(self) -> Payload:
        return command(commands.RestoreText, id=self.id, erasure=self.erasure)


class EditPage(Dialog, kw_only=True):
    """static/js/journal/editor.js saves it, and brings in what others type."""

    template = "table/journal/editor.html"
    longest_title = LONGEST_TITLE
    id: str
    title: str
    folder: str
    text: str
    readers: str
    is_written: bool
    folders: Sequence[str]


class LinkChoices(Dialog):
    template = "table/journal/link_choices.html"
    choices: Sequence[tuple[str, str, str]]  # each kind, name and what to type


class ChooseReaders(Dialog, kw_only=True):
    """To share a page with, or to show it to."""

    template = "table/journal/readers.html"
    id: str
    title: str
    is_showing: bool
    seats: Sequence[Viewer]
    chosen: Sequence[str]
    offers_all: bool
    is_for_all: bool
    is_writable: bool

    @property
    def send(self) -> Payload:
        return command(commands.ShowPage if self.is_showing else commands.SharePage, id=self.id)


class FullScreen(Dialog, kw_only=True):
    template = "table/journal/full_screen.html"
    title: str
    html: Markup
    gm_title: str
    folder: str
    is_tv: bool
