"""The GM's forecast dialog, and the part of it that asks for itself until it is finished."""

from fractions import Fraction

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from combat.autopilot.forecast import jobs
from combat.autopilot.forecast.queue import UNDER_WAY
from combat.autopilot.forecast.report import Progress
from combat.rules.engine.fields import read
from combat.rules.fudge.odds import percent
from combat.rules.refusal import Refusal
from combat.screens.dialog import Dialog
from combat.screens.payload import Payload, arguments
from combat.table.seats.seating import require_gm
from combat.table.storage.snapshot import Seat, Table
from combat.web.access import seated
from combat.web.dialogs.view import drawn


class ForecastDialog(Dialog):
    template = "autopilot/dialogs/forecast.html"
    subject: Payload


class ForecastProgress(Dialog):
    template = "autopilot/forecast_progress.html"
    latest: Progress

    @property
    def is_under_way(self) -> bool:
        return self.latest["status"] in UNDER_WAY

    @staticmethod
    def share(part: float) -> str:
        return percent(Fraction(part))


class ForecastRefused(Dialog):
    template = "autopilot/forecast_refused.html"
    reason: str


def dialog(request: HttpRequest, table: Table, seat: Seat) -> ForecastDialog:
    require_gm(table, seat)
    named = {"scene": request.GET["scene"]} if "scene" in request.GET else {}
    return ForecastDialog(arguments(jobs.Wanted, **named))


@seated
@require_http_methods(["GET", "POST", "DELETE"])
def progress(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    require_gm(table, seat)
    try:
        if request.method == "POST":
            jobs.begin(table, read(jobs.Wanted, request.POST.dict()))
        elif request.method == "DELETE":
            jobs.cancel(table)
        return drawn(ForecastProgress(jobs.latest(table)))
    except Refusal as refusal:
        return drawn(ForecastRefused(refusal.reason))
