"""Each pinned note is kept in the journal, so that the next one does not erase it."""

from combat import models
from combat.table.journal import carried_over, pictures, writing
from combat.table.storage.snapshot import Seat, Table


def keep_pinned(table: Table, seat: Seat, text: str, picture: str) -> None:
    """A full journal never stops a note from being pinned."""
    if not ((text and text != table.note) or (picture and picture != table.note_picture)):
        return
    # A scene's picture may have fog over it, now or later, which a page would not.
    is_a_floor = models.Scene.objects.filter(campaign=table.id, picture=picture).exists()
    rows = models.Picture.objects.filter(campaign=table.id, slug=picture)
    webp = b"" if is_a_floor else bytes(rows.values_list("webp", flat=True).first() or b"")
    has_picture = bool(webp) and pictures.make_room(table.id, len(webp))
    note = carried_over.pinned_note(text, picture if has_picture else "")
    is_kept = models.Page.objects.filter(campaign=table.id, slug=note.slug).exists()
    if is_kept or not (text or has_picture) or not writing.has_room(table.id):
        return
    page = models.Page(campaign_id=table.id, writer=seat.seat, **note.columns())
    writing.touch(table, page)
    if has_picture:
        pictures.keep(page, picture, webp)
