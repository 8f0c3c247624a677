"""A character's dialog, and those that open from it."""

from combat.screens.dialog import Builders

DIALOGS: Builders = {}
