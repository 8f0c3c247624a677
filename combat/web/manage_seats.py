"""What the GM does about seats, the invite and the campaign's name."""

from collections.abc import Callable, Mapping

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_POST, require_safe

from combat.live import frames
from combat.live.broadcast import announce
from combat.rules.refusal import Refusal
from combat.screens.shared import notices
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
    is_at_the_door = action in {"let-in", "turn-away"}
    if table.is_encounter and action != "rename" and not is_at_the_door:
        raise Refusal("Seats are managed at the table, not in an encounter.")
    change = _ACTIONS[action](table.home if is_at_the_door else table.id, request.POST)
    announce(change)
    response = HttpResponse(status=204)
    own = change.after.seats.get(seat.seat)
    return keep_seat(response, change.after, own) if own else response


@seated
@require_safe
def knocking(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    """Who asks to come back, for an encounter's page, which gets no pushes from its campaign."""
    seating.require_gm(table, seat)
    return HttpResponse(frames.swaps([notices.rejoin_requests(rejoin_requests.waiting(table))]))
