"""The mat's dialogs that need the stored pictures."""

from combat.web.dialogs.view import DialogViews

DIALOGS: DialogViews = {}
