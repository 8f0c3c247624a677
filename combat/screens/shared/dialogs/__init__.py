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
from combat.screens.shared.dialogs.voices import voices_dialog
from combat.screens.shared.powers_in_play.panel import power_list

DIALOGS: Builders = {
    **actions.DIALOGS,
    **character.DIALOGS,
    **menus.DIALOGS,
    **several.DIALOGS,
    **scene_settings.DIALOGS,
    **sheet_forms.DIALOGS,
    "use-power": power_list,
    "voices": voices_dialog,
}
