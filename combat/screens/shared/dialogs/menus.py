"""The table's small dialogs that need nothing but what the seat knows."""

from combat.screens.dialog import Builders
from combat.screens.shared.dialogs.menu import menu
from combat.screens.shared.dialogs.pass_time import passing_time
from combat.screens.shared.dialogs.pinned_note import pin_note, read_note

DIALOGS: Builders = {"menu": menu, "note": read_note, "pin": pin_note, "time": passing_time}
