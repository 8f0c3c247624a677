"""Dialogs in which someone rolls or acts."""

from combat.screens.dialog import Builders

DIALOGS: Builders = {}
