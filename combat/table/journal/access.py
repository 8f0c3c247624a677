"""Who may read, write and delete a page. Nothing else decides."""

from django.db.models import Q, QuerySet

from combat import models
from combat.rules.engine.viewer import Viewer
from combat.rules.refusal import Refusal
from combat.table.journal import audience

PARTY_PAGE = "_party"
NO_SUCH_PAGE = "There is no such page in your journal."
NOT_ITS_WRITER = "Only a page's writer chooses who reads it and who writes in it."


def own_notes(seat: Viewer) -> str:
    return f"_notes-{seat.seat}"


def starters(seat: Viewer) -> dict[str, str]:
    """The titles, by id, of the pages that a player is offered before they are written."""
    return {own_notes(seat): "My notes", PARTY_PAGE: "Party notes"} if seat.role == "player" else {}


def readable(campaign: str, seat: Viewer, *, deleted: bool = False) -> QuerySet[models.Page]:
    shared = Q(readers=audience.EVERYONE) | Q(readers__contains=f" {seat.seat} ")
    pages = models.Page.objects.filter(campaign=campaign, is_deleted=deleted)
    return pages.filter(Q(writer=seat.seat) | shared)


def find(campaign: str, seat: Viewer, slug: str, *, deleted: bool = False) -> models.Page:
    """One refusal for the unknown and the secret."""
    pages = readable(campaign, seat, deleted=deleted).defer("search")
    if slug.isprintable() and (page := pages.filter(slug=slug).first()):
        return page
    raise Refusal(NO_SUCH_PAGE, "id")


def may_read(page: models.Page, seat: Viewer) -> bool:
    return page.writer == seat.seat or audience.includes(page.readers, seat.seat)


def may_write(page: models.Page, seat: Viewer) -> bool:
    is_invited = page.is_writable and seat.role != "spectator" and may_read(page, seat)
    return page.writer == seat.seat or is_invited


def may_share(page: models.Page, seat: Viewer) -> bool:
    return page.writer == seat.seat


def may_delete(page: models.Page, seat: Viewer) -> bool:
    """And bring it back. The party's page is there for good."""
    is_in_charge = page.writer == seat.seat or (seat.is_gm and may_read(page, seat))
    return is_in_charge and page.slug != PARTY_PAGE
