"""The library of powers: looking through it, and taking from it."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from combat.rules.commands.editing import Edit
from combat.rules.engine.fields import Input, Name, read
from combat.rules.powers.sheet_edits import giving
from combat.screens.shared.dialogs.power_library import GivingPower, PowerLibrary
from combat.table.commands.envelope import Envelope, read_json
from combat.table.library.powers import find_power, power_library
from combat.table.seats.seating import require_gm
from combat.table.storage.snapshot import Seat, Table
from combat.web.access import seated
from combat.web.dialogs.view import screen_request
from combat.web.powers.subjects import SheetPower
from combat.web.sending import send


class _Taken(Input):
    name: Name


def library(request: HttpRequest, table: Table, seat: Seat) -> PowerLibrary:
    """A player opens it from a sheet."""
    asked = screen_request(request, table, seat)
    if request.GET.get("who"):
        who, sheet = asked.controlled, SheetPower(table, seat, asked).owner
    else:
        require_gm(table, seat)
        who, sheet = "", None
    return PowerLibrary(table.game, [*power_library(table, seat).values()], seat.is_gm, who, sheet)


def give(request: HttpRequest, table: Table, seat: Seat) -> GivingPower | PowerLibrary:
    """With no power named, it is the library, to pick one."""
    require_gm(table, seat)
    if not request.GET.get("name"):
        return library(request, table, seat)
    power = find_power(table, seat, request.GET["name"]).power
    return GivingPower(table.perception(seat), power)


@seated
@require_POST
def take(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    subject = SheetPower(table, seat, screen_request(request, table, seat))
    sheet, who = subject.owner, subject.request.who
    power = find_power(table, seat, read(_Taken, read_json(request.body)).name).power
    send(table, seat, Envelope({"do": Edit.do, "who": who, **giving(sheet, power)}))
    return JsonResponse({"then": subject.then})
