"""The mat's dialogs."""

from combat.screens.dialog import Builders

DIALOGS: Builders = {}
