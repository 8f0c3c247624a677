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
    """The entry, or its undo, if it falls under the `rule` and names `who` or one of `side`."""
    asked = Request(table.seen_by(seat), request.GET)
    seen, rule, side = asked.perception, request.GET.get("rule"), request.GET.get("side")
    about = (
        [one for one in seen.combatants.values() if one.side == side]
        if side
        else [seen.find(asked.who)]
    )
    latest = log.latest_action(table.id, table.game, seat, table.version)
    said = (
        [f"{line.who} {line.text}" for line in latest.lines if line.rule == rule] if latest else []
    )
    if latest and any(one.name in words for words in said for one in about):
        entry = log_entry(table.game, SCREENS[table.game.key].log, latest, prefix="latest")
        return HttpResponse(entry.__html__())
    return HttpResponse()
