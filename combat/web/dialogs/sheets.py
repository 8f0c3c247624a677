"""Dialogs about characters that need the database, such as the bestiary."""

from combat.web.dialogs.view import DialogViews

DIALOGS: DialogViews = {}
