"""The routes that draw a dialog, or a part of the page, by its name."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from combat.screens.games import SCREENS
from combat.screens.shared.dialogs import DIALOGS
from combat.screens.shared.dialogs.voices import speaking
from combat.table.storage.snapshot import Seat, Table
from combat.web.access import seated
from combat.web.dialogs import character, journal, menus, powers, scenes, sheets
from combat.web.dialogs.view import DialogViews, drawn, screen_request
from combat.web.exchange import story

VIEWS: DialogViews = {
    **character.DIALOGS,
    **journal.DIALOGS,
    **menus.DIALOGS,
    **powers.DIALOGS,
    **scenes.DIALOGS,
    **sheets.DIALOGS,
    "recap": story.recap_dialog,
    "recap-words": story.recap_words_dialog,
}


def show(request: HttpRequest, table: Table, seat: Seat, name: str) -> HttpResponse:
    """A view comes first, then the game's own dialog, then the shared one."""
    if view := VIEWS.get(name):
        return drawn(view(request, table, seat))
    if build := SCREENS[table.game.key].dialogs.get(name) or DIALOGS.get(name):
        return drawn(build(screen_request(request, table, seat)))
    raise Http404


@seated
@require_safe
def part(request: HttpRequest, table: Table, seat: Seat, name: str) -> HttpResponse:
    """What fills an `OnDemand`."""
    if (build := SCREENS[table.game.key].parts.get(name)) is None:
        raise Http404
    return drawn(build(screen_request(request, table, seat)))


@seated
@require_safe
def speaker(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    """Whom the chat box speaks as."""
    return drawn(speaking(screen_request(request, table, seat)))


dialog = seated(require_safe(show))
