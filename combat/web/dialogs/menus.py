"""The dialogs about seats, links and the campaign's library."""

from django.http import HttpRequest

from combat.exchange.campaign import exporting
from combat.exchange.roster import grid
from combat.exchange.text import MB
from combat.live import webhook
from combat.screens.dialog import Dialog
from combat.screens.games import SCREENS
from combat.screens.shared.dialogs import catch_up, seats, settings, start
from combat.screens.shared.dialogs.files import Files, Pictures
from combat.screens.shared.dialogs.roster import RosterForm
from combat.screens.shared.dialogs.save_beast import SavingBeast
from combat.table.library import bestiary, pictures
from combat.table.seats import absence
from combat.table.seats.seating import require_gm
from combat.table.storage.snapshot import Seat, Table
from combat.web import links
from combat.web.dialogs.view import DialogViews, screen_request
from combat.web.exchange.rosters import require_playing
from combat.web.table_page import whole_number


def _seats(request: HttpRequest, table: Table, seat: Seat) -> Dialog:
    allowed = table.seats.values() if seat.is_gm else [seat]
    shown = {other.seat: links.seat_link(request, table, other) for other in allowed}
    return seats.seats(table.seen_by(seat), shown)


def _missed(request: HttpRequest, table: Table, seat: Seat) -> Dialog:
    passages = absence.missed(table, seat, whole_number(request, "since", 0))
    return catch_up.missed(table.game, SCREENS[table.game.key].log, passages)


def _invite(request: HttpRequest, table: Table, seat: Seat) -> Dialog:
    require_gm(table, seat)
    return seats.invite(table.seen_by(seat), links.invite_link(request, table))


def _settings(request: HttpRequest, table: Table, seat: Seat) -> Dialog:
    require_gm(table, seat)
    outcome = webhook.outcomes.get(table.webhook, "")
    return settings.settings(table.seen_by(seat), table.webhook, outcome)


def _start(request: HttpRequest, table: Table, seat: Seat) -> Dialog:
    return start.start_fight(
        screen_request(request, table.real, seat), SCREENS[table.game.key].menus
    )


def _files(request: HttpRequest, table: Table, seat: Seat) -> Dialog:
    require_gm(table, seat)
    left_out = exporting.left_out(table.real, seat)
    return Files(
        name=table.name,
        pictures_left_out=left_out.pictures,
        entries_left_out=left_out.entries,
        is_too_large=left_out.is_too_large,
        has_rulesets=bool(table.game.house_rules),
    )


def _pictures(request: HttpRequest, table: Table, seat: Seat) -> Dialog:
    require_gm(table, seat)
    return Pictures(pictures.stored(table.id))


def _roster(request: HttpRequest, table: Table, seat: Seat) -> Dialog:
    require_playing(seat)
    is_for_foes = seat.is_gm and request.GET.get("side") == "foes"
    return RosterForm(table.game.ruleset, grid.LARGEST_FILE // MB, seat.is_gm, is_for_foes)


def _save_beast(request: HttpRequest, table: Table, seat: Seat) -> Dialog:
    require_gm(table, seat)
    who = screen_request(request, table, seat).who
    return SavingBeast(who, table.perception(seat).find(who).name, bestiary.namesake(table, who))


DIALOGS: DialogViews = {
    "seats": _seats,
    "missed": _missed,
    "invite": _invite,
    "settings": _settings,
    "start": _start,
    "files": _files,
    "pictures": _pictures,
    "roster": _roster,
    "save_beast": _save_beast,
}
