"""The dialogs that every game has, by the name in their route."""

from combat.screens.dialog import Builders
from combat.screens.shared.dialogs import (
    actions,
    character,
    menus,
    scene_settings,
    several,
    sheet_forms,
)

DIALOGS: Builders = {
    **actions.DIALOGS,
    **character.DIALOGS,
    **menus.DIALOGS,
    **several.DIALOGS,
    **scene_settings.DIALOGS,
    **sheet_forms.DIALOGS,
}
