"""The dialogs that every game has, by the name in their route."""

from combat.screens.dialog import Builders
from combat.screens.shared.dialogs import actions, character, mat, menus, several, sheet_forms

DIALOGS: Builders = {
    **actions.DIALOGS,
    **character.DIALOGS,
    **mat.DIALOGS,
    **menus.DIALOGS,
    **several.DIALOGS,
    **sheet_forms.DIALOGS,
}
