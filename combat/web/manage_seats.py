"""What the GM does about seats, the invite and the campaign's name."""

from collections.abc import Callable, Mapping

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from combat.live.broadcast import announce
from combat.table.seats import rejoin_requests, seating
from combat.table.storage.snapshot import Change, Seat, Table
from combat.web.access import keep_seat, seated

_ACTIONS: Mapping[str, Callable[[str, QueryDict], Change]] = {
    "reissue": lambda table, form: seating.reissue_link(table, form.get("seat", "")),
    "remove": lambda table, form: seating.remove_seat(table, form.get("seat", "")),
    "renew-invite": lambda table, _: seating.renew_invite(table),
    "rename": lambda table, form: seating.rename_campaign(table, form.get("name", "")),
    "let-in": lambda table, form: rejoin_requests.answer(table, form.get("knock", ""), admit=True),
    "turn-away": lambda table, form: rejoin_requests.answer(
        table, form.get("knock", ""), admit=False
    ),
}


@seated
@require_POST
def manage(request: HttpRequest, table: Table, seat: Seat, action: str) -> HttpResponse:
    """It answers with nothing: the change reaches this page as it reaches the others."""
    if action not in _ACTIONS:
        raise Http404
    seating.require_gm(table, seat)
    change = _ACTIONS[action](table.id, request.POST)
    announce(change)
    response = HttpResponse(status=204)
    own = change.after.seats.get(seat.seat)
    return keep_seat(response, change.after, own) if own else response
