"""The menu, and the dialogs about seats, links and the campaign."""

from combat.web.dialogs.view import DialogViews

DIALOGS: DialogViews = {}
