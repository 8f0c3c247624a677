"""The table's small dialogs, such as the pinned note."""

from combat.screens.dialog import Builders

DIALOGS: Builders = {}
