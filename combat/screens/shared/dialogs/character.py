"""A character's dialog: its wounds, the game's account of its sheet, and what can be done to it."""

from typing import Any

from combat.rules.commands.combatants import Remove
from combat.rules.engine.seen import AnySeen
from combat.rules.growth.offers import Purse
from combat.screens.dialog import Builders, Dialog, Request
from combat.screens.fragment import Partial
from combat.screens.game_screens import CastExtras
from combat.screens.payload import Payload, command
from combat.screens.shared.dialogs import face
from combat.screens.shared.dialogs.growth import purse_of
from combat.screens.shared.face import Face, face_of
from combat.screens.shared.gm_tools import GmTools, gm_tools
from combat.screens.shared.pending_edits import EditReview, edit_review
from combat.screens.shared.sheet_powers import SheetPowers, sheet_powers
from combat.screens.shared.traits import Traits, traits
from combat.screens.shared.wounds import WoundsBlock, wounds_block
from combat.table.library.bestiary import SaveBeast


class CharacterDialog(Dialog):
    template = "table/dialogs/character.html"
    is_live = True
    one: AnySeen
    wounds: WoundsBlock
    body: Partial
    is_gm: bool
    pending_edit: EditReview | None
    purse: Purse | None
    has_namesake: bool = False  # in the bestiary; the view looks that up

    @property
    def face(self) -> Face:
        return face_of(self.one)

    @property
    def save_beast(self) -> Payload:
        return command(SaveBeast, who=self.one.id)

    @property
    def remove(self) -> Payload:
        return command(Remove, who=self.one.id)


class PlainSheet(Dialog):
    """What every game's sheet has."""

    template = "table/plain_sheet.html"
    one: AnySeen
    gm_tools: GmTools | None
    traits: Traits | None
    powers: SheetPowers | None


class SheetText(Dialog):
    """The sheet as a stat block, to copy."""

    template = "table/dialogs/sheet_text.html"
    name: str
    text: str
    has_private_notes: bool


def character_dialog(
    request: Request[Any], extras: CastExtras[Any, Any], body: Partial | None = None
) -> CharacterDialog:
    """A game with more on its sheets than traits and notes gives its own `body`."""
    seen = request.perception
    one = seen.find(request.who)
    body = body or PlainSheet(
        one, gm_tools(request.table, one), traits(seen, one), sheet_powers(seen, one)
    )
    wounds, purse = wounds_block(seen, one, extras), purse_of(seen, one)
    return CharacterDialog(one, wounds, body, seen.viewer.is_gm, edit_review(seen, one), purse)


DIALOGS: Builders = {
    "character": lambda request: character_dialog(request, CastExtras()),
    **face.DIALOGS,
}
