"""The journal's dialogs."""

from combat.web.dialogs.view import DialogViews
from combat.web.journal import contents, editing, history, reading

DIALOGS: DialogViews = {
    "journal": contents.contents,
    "journal-deleted": contents.deleted_pages,
    "journal-page": reading.read_page,
    "journal-earlier": history.earlier_text,
    "journal-share": reading.share,
    "journal-show": reading.show,
    "journal-edit": editing.edit_page,
}
