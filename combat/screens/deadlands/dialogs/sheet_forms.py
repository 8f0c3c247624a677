"""The forms that make and change a sheet."""

from combat.screens.dialog import Builders

DIALOGS: Builders = {}
