"""The log's last entry, for a dialog that hides the log and must show how its command went."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from combat.screens.dialog import Request
from combat.screens.games import SCREENS
from combat.screens.shared.log import log_entry
from combat.table.storage import log
from combat.table.storage.snapshot import Seat, Table
from combat.web.access import seated


@seated
@require_safe
def latest_action(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    """Nothing, unless the entry, or what it undoes, falls under the `rule` and names `who`."""
    asked = Request(table.seen_by(seat), request.GET)
    name, rule = asked.perception.find(asked.who).name, request.GET.get("rule")
    latest = log.latest_action(table.id, table.game, seat, table.version)
    if latest and any(one.rule == rule and name in f"{one.who} {one.text}" for one in latest.lines):
        entry = log_entry(table.game, SCREENS[table.game.key].log, latest, prefix="latest")
        return HttpResponse(entry.__html__())
    return HttpResponse()
