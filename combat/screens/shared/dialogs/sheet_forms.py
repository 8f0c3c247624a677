"""The forms that make and change a sheet. A game with fields of its own lists its own `edit`."""

from combat.screens.dialog import Builders
from combat.screens.shared.dialogs.edit import SheetForm

DIALOGS: Builders = {"edit": SheetForm.requested}
