"""A page's pictures. Each belongs to one page, and is seen by whoever may read that."""

from django.db.models import QuerySet
from django.db.models.functions import Length

from combat import models
from combat.rules.engine.viewer import Viewer
from combat.rules.refusal import Refusal
from combat.table.journal import access, markup
from combat.table.library.picture_decoding import FIELD

MOST_PICTURES = 500
MOST_STORED_BYTES = 100_000_000


def of_campaign(campaign: str) -> QuerySet[models.PagePicture]:
    return models.PagePicture.objects.filter(page__campaign=campaign)


def _has_room(campaign: str, size: int) -> bool:
    sizes = list(of_campaign(campaign).values_list(Length("webp"), flat=True))
    return len(sizes) < MOST_PICTURES and sum(sizes) + size <= MOST_STORED_BYTES


def make_room(campaign: str, size: int) -> bool:
    """Those that their page no longer shows go first, and then those of deleted pages."""
    if _has_room(campaign, size):
        return True
    rows = of_campaign(campaign).values_list("id", "slug", "page__text", "page__is_deleted")
    spare = [(slug in text, row) for row, slug, text, gone in rows if gone or slug not in text]
    for _, row in sorted(spare):
        models.PagePicture.objects.filter(id=row).delete()
        if _has_room(campaign, size):
            return True
    return False


def keep(page: models.Page, slug: str, webp: bytes) -> None:
    """Call it with the campaign locked."""
    if not make_room(page.campaign_id, len(webp)):
        raise Refusal(
            f"A journal keeps at most {MOST_PICTURES} pictures, and {MOST_STORED_BYTES / 1e6:g} MB "
            "of them. Take one off a page first.",
            FIELD,
        )
    page.pagepicture_set.create(slug=slug, webp=webp)


def copy_pasted(page: models.Page, seat: Viewer) -> None:
    """Text that was pasted from another page brings its pictures, if the seat may read that."""
    if not (named := markup.pictures_in(page.text)):
        return
    missing = named.difference(page.pagepicture_set.values_list("slug", flat=True))
    seen = models.PagePicture.objects.filter(page__in=access.readable(page.campaign_id, seat))
    for slug, row in dict(seen.filter(slug__in=missing).values_list("slug", "id")).items():
        for webp in seen.filter(id=row).values_list("webp", flat=True):
            keep(page, slug, bytes(webp))


def shown_on(page: models.Page) -> QuerySet[models.PagePicture]:
    """One that was taken out of the text is no longer anyone's to see."""
    return page.pagepicture_set.filter(slug__in=markup.pictures_in(page.text)).order_by("id")
