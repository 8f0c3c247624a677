"""The dialogs about powers."""

from combat.web.dialogs.view import DialogViews
from combat.web.powers import editor, library

DIALOGS: DialogViews = {
    "power-editor": editor.open_editor,
    "powers": library.library,
    "give-power": library.give,
}
