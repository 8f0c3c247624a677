"""Pinning a picture, which has to come as an upload."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from combat.live.broadcast import announce
from combat.rules.refusal import Malformed
from combat.table import commands, limits, tokens
from combat.table.envelope import Envelope
from combat.table.pictures import keep_picture
from combat.table.seats import require_gm
from combat.table.snapshot import Seat, Table
from combat.web.guards import seated


@seated
@require_POST
def pin_picture(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    require_gm(table, seat)
    limits.UPLOADS.spend(table.home)
    upload = request.FILES.get("picture")
    if upload is None:
        raise Malformed("Choose a picture first.", "picture")
    picture = keep_picture(table.home, upload.read())
    pin = Envelope({"do": "pin", "picture": picture.slug})
    announce(commands.submit(table.id, tokens.seat_token(table, seat), pin).change)
    return HttpResponse(status=204)
