"""A character's dialog, whose foot depends on what is in the bestiary, and its sheet as text."""

from django.http import HttpRequest
from msgspec.structs import replace

from combat.exchange.roster.stat_blocks.writing import as_text
from combat.rules.refusal import Forbidden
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


def _sheet_text(request: HttpRequest, table: Table, seat: Seat) -> Partial:
    asked = screen_request(request, table, seat)
    one = asked.perception.find(asked.who)
    if one.sheet is None:
        raise Forbidden(f"You do not know the sheet of {one.name}.")
    text = as_text(
        table.game, one.sheet.model_copy(update={"private_notes": one.private_notes or ""})
    )
    return character.SheetText(one.name, text, bool(one.private_notes))


DIALOGS: DialogViews = {"character": character_dialog, "sheet-text": _sheet_text}
