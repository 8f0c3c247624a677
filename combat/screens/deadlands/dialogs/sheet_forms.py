"""The forms that make and change a sheet."""

from combat.screens.deadlands.dialogs.create import create
from combat.screens.deadlands.dialogs.edit import SheetForm
from combat.screens.dialog import Builders

DIALOGS: Builders = {"create": create, "edit": SheetForm.requested}
