"""A character's dialog, whose foot depends on what is in the bestiary."""

from dataclasses import replace

from django.http import HttpRequest

from combat.screens.fragment import Partial
from combat.screens.games import SCREENS
from combat.screens.shared.dialogs import character
from combat.table.library.bestiary import namesake
from combat.table.storage.snapshot import Seat, Table
from combat.web.dialogs.view import DialogViews, screen_request


def character_dialog(request: HttpRequest, table: Table, seat: Seat) -> Partial | None:
    build = {**character.DIALOGS, **SCREENS[table.game.key].dialogs}["character"]
    dialog = build(screen_request(request, table, seat))
    if seat.is_gm and isinstance(dialog, character.CharacterDialog):
        return replace(dialog, has_namesake=namesake(table, dialog.one.id) is not None)
    return dialog


DIALOGS: DialogViews = {"character": character_dialog}
