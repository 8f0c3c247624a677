"""Import and export, and the campaign's pictures."""

from collections.abc import Sequence

from combat.screens.dialog import Dialog
from combat.table.library.pictures import Stored


class Files(Dialog, kw_only=True):
    template = "table/dialogs/files.html"

    name: str
    pictures_left_out: int
    entries_left_out: int
    is_too_large: bool  # to import, even so
    has_rulesets: bool


class Pictures(Dialog):
    template = "table/dialogs/pictures.html"
    is_live = True

    pictures: Sequence[Stored]
