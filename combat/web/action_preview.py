"""The action bar's preview. It is fetched by the seat that acts, and is never pushed."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from combat.rules.engine import runner
from combat.rules.engine.command import Preview
from combat.rules.refusal import Refusal
from combat.screens.shared import action_preview as screen
from combat.table.commands.envelope import read_json
from combat.table.storage.snapshot import Seat, Table
from combat.web.access import seated
from combat.web.dialogs.view import drawn


@seated
@require_POST
def action_preview(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    try:
        wanted = runner.parse(table.game, read_json(request.body))
    except Refusal as refusal:
        return drawn(screen.ActionPreview(Preview(), refusal.reason))
    return drawn(screen.action_preview(table.seen_by(seat).perception, wanted))
