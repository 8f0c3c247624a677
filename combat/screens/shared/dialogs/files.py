"""Import and export, and the campaign's pictures."""

from collections.abc import Sequence
from dataclasses import dataclass

from combat.screens.dialog import Dialog
from combat.table.library.pictures import Stored


@dataclass(frozen=True, kw_only=True)
class Files(Dialog):
    template = "table/dialogs/files.html"

    name: str
    pictures_left_out: int
    entries_left_out: int
    is_too_large: bool  # to import, even so
    has_rulesets: bool


@dataclass(frozen=True)
class Pictures(Dialog):
    template = "table/dialogs/pictures.html"
    is_live = True

    pictures: Sequence[Stored]
