"""One page, as a dialog or as a handout that fills the screen, and choosing its readers."""

from django.http import HttpRequest
from markupsafe import Markup

from combat import models
from combat.rules.refusal import Forbidden
from combat.rules.words import listed
from combat.screens.journal.dialogs import ChooseReaders, FullScreen, ReadPage
from combat.screens.journal.page_html import PageLink, Surroundings, page_html
from combat.table.journal import access, audience, history, pictures, searching
from combat.table.journal.links import SOMETHING_UNKNOWN, UNKNOWN, Links, Target
from combat.table.journal.markup import LINK
from combat.table.seats.seating import require_gm
from combat.table.storage.snapshot import Seat, Table


def asked_for(request: HttpRequest, table: Table, seat: Seat) -> models.Page:
    return access.find(table.id, seat, request.GET.get("page", ""))


def readers_in_words(table: Table, seat: Seat, page: models.Page) -> str:
    """Only those who write in a page are told which other seats have it."""
    if page.readers == audience.EVERYONE:
        return "Everyone writes" if page.is_writable else "Everyone reads"
    if not access.may_write(page, seat):
        return "Shared with you"
    others = [
        one.name for one in table.seats.values() if one != seat and access.may_read(page, one)
    ]
    return f"You{', ' if others[1:] else ' and '}{listed(others)}" if others else "Only you"


def _leading_to(table: Table, seat: Seat, target: Target, words: str) -> PageLink:
    if target.kind == "page":
        return PageLink(words, "journal-page", (("page", target.id),))
    if target.kind == "character" and target.id in table.perception(seat).combatants:
        return PageLink(words, "character", (("who", target.id),))
    scene = target.id if target.kind == "scene" else target.scene
    return (
        PageLink(words, "scene", (("scene", scene),)) if scene and seat.is_gm else PageLink(words)
    )


def as_html(table: Table, seat: Seat, page: models.Page, stored: str) -> Markup:
    """`stored` is the page's text, or an earlier one."""
    links = Links(table, seat)

    def link(written: str, label: str) -> PageLink:
        if UNKNOWN.fullmatch(written):
            return PageLink(label or SOMETHING_UNKNOWN)
        if target := links.find(written):
            return _leading_to(table, seat, target, label or target.name)
        return PageLink(label or written)

    own = frozenset(pictures.shown_on(page).values_list("slug", flat=True))
    text = links.shown(models.Page(slug=page.slug, text=stored))
    leads = tuple((found, link(*found)) for found in dict.fromkeys(LINK.findall(text)))
    return page_html(text, Surroundings(page.slug, own, leads))


def read_page(request: HttpRequest, table: Table, seat: Seat) -> ReadPage:
    page = asked_for(request, table, seat)
    return ReadPage(
        id=page.slug,
        title=page.title,
        html=as_html(table, seat, page, page.text),
        folder=searching.folder_of(table, seat, page),
        readers=readers_in_words(table, seat, page),
        is_on_show=seat.is_gm and page.shown_at > 0,
        may_write=access.may_write(page, seat),
        has_history=history.erasures(page, seat).exists(),
        may_share=access.may_share(page, seat),
        may_show=seat.is_gm,
        may_delete=access.may_delete(page, seat),
    )


def full_screen(request: HttpRequest, table: Table, seat: Seat) -> FullScreen | None:
    if (handout := table.seen_by(seat).handout) is None:
        return None
    page = access.find(table.id, seat, handout.page)
    return FullScreen(
        title=page.title,
        html=as_html(table, seat, page, page.text),
        gm_title=table.game.wording.gm,
        folder=searching.folder_of(table, seat, page),
        is_tv=seat.role == "spectator",
    )


def _choose_readers(table: Table, seat: Seat, page: models.Page, *, to_show: bool) -> ChooseReaders:
    is_for_all = page.readers == audience.EVERYONE
    is_free = access.may_share(page, seat) or is_for_all
    others = [one for one in table.seats.values() if one != seat and not (to_show and one.is_gm)]
    chosen = [one.seat for one in others if access.may_read(page, one)]
    return ChooseReaders(
        id=page.slug,
        title=page.title,
        is_showing=to_show,
        seats=[one for one in others if is_free or one.seat in chosen],
        chosen=chosen,
        offers_all=is_free,
        is_for_all=is_for_all or (to_show and is_free and not chosen),
        is_writable=page.is_writable,
    )


def share(request: HttpRequest, table: Table, seat: Seat) -> ChooseReaders:
    page = asked_for(request, table, seat)
    if not access.may_share(page, seat):
        raise Forbidden(access.NOT_ITS_WRITER)
    return _choose_readers(table, seat, page, to_show=False)


def show(request: HttpRequest, table: Table, seat: Seat) -> ChooseReaders:
    require_gm(table, seat)
    return _choose_readers(table, seat, asked_for(request, table, seat), to_show=True)
