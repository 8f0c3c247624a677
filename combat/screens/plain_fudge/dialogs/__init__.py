"""Plain Fudge's dialogs of play, by the name in their route."""

from combat.screens.dialog import Builders
from combat.screens.plain_fudge.dialogs import character, rest, rolls, sheet_forms

DIALOGS: Builders = {
    "character": character.character,
    "create": sheet_forms.Builder.for_a_hero,
    "edit": sheet_forms.SheetForm.requested,
    "rest": rest.rest,
    **rolls.DIALOGS,
}
