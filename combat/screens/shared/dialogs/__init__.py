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
from combat.screens.shared.tracks import dialogs as tracks

DIALOGS: Builders = {
    **actions.DIALOGS,
    **character.DIALOGS,
    **menus.DIALOGS,
    **several.DIALOGS,
    **scene_settings.DIALOGS,
    **sheet_forms.DIALOGS,
    **tracks.DIALOGS,
    "use-power": power_list,
    "voices": voices_dialog,
}
