"""Making and changing pages. Each function is called with the campaign locked."""

from combat import models
from combat.rules.engine.viewer import Viewer
from combat.rules.refusal import Forbidden, Malformed, Refusal
from combat.rules.words import quoted
from combat.table.journal import access, audience, history, markup, pictures
from combat.table.journal.audience import Audience
from combat.table.journal.fields import LONGEST_STORED_TEXT, MOST_PAGES, UNTITLED
from combat.table.storage.snapshot import Table


def has_room(campaign: str) -> bool:
    return models.Page.objects.filter(campaign=campaign, is_deleted=False).count() < MOST_PAGES


def require_room(campaign: str) -> None:
    if not has_room(campaign):
        raise Refusal(f"A journal holds at most {MOST_PAGES:,} pages. Delete one first.")


def new_page(table: Table, seat: Viewer, slug: str) -> models.Page:
    """It is not saved yet."""
    if seat.role == "spectator":
        raise Forbidden("A spectator can read the journal, but not write in it.")
    if slug.startswith("_") and slug not in (access.PARTY_PAGE, access.own_notes(seat)):
        raise Malformed("Ids that start with _ are the table's own. Choose another.", "id")
    title = access.starters(seat).get(slug, "")
    page = models.Page(campaign_id=table.id, slug=slug, title=title, writer=seat.seat)
    if slug == access.PARTY_PAGE:
        page.writer, page.readers, page.is_writable = "", audience.EVERYONE, True
    return page


def page_to_write(table: Table, seat: Viewer, slug: str) -> models.Page:
    """The one with that id, or a new one. Writing brings its writer's deleted page back."""
    page = models.Page.objects.filter(campaign=table.id, slug=slug).defer("search").first()
    if page is None:
        return new_page(table, seat, slug)
    if not access.may_write(page, seat):
        raise Forbidden("That page is not yours to write in.", "id")
    if page.is_deleted and page.writer != seat.seat:
        raise Refusal("That page has been deleted. Its writer can bring it back.", "id")
    return page


def checked(table: Table, to: Audience) -> str:
    """As it is stored."""
    for seat in () if to == "all" else to:
        if seat not in table.seats:
            raise Refusal(f"Nobody has the seat {quoted(seat)}.", "to")
    return audience.packed(to)


def touch(table: Table, page: models.Page) -> None:
    """Save it as of the version that is being made."""
    page.version = table.version + 1
    page.save()


def save_words(table: Table, seat: Viewer, page: models.Page) -> None:
    if page.pk is None or page.is_deleted:
        require_room(table.id)
    if len(page.text) > LONGEST_STORED_TEXT:
        raise Refusal("That page has too many links. Move some to another page.", "text")
    page.title, page.is_deleted = page.title or UNTITLED, False
    page.search = markup.searchable(page.title, page.text)
    history.keep_erased(page, seat)
    touch(table, page)
    pictures.copy_pasted(page, seat)
