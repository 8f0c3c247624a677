"""The GM's forecast: a fragment for the dialog, and the same as JSON."""

from fractions import Fraction

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods
from ninja import Router

from combat.autopilot.forecast import jobs
from combat.rules.engine.fields import read
from combat.rules.engine.game import Facts
from combat.rules.fudge.odds import percent
from combat.rules.refusal import Refusal
from combat.table.commands.envelope import read_json
from combat.table.seats.seating import require_gm
from combat.table.storage.snapshot import Seat, Table
from combat.web.access import seated
from combat.web.api import responses
from combat.web.api.routes import api, sit

router = Router()
_ROUTE = "/campaigns/{campaign}/forecast"
_WANTED = api.taking("ForecastBody", jobs.Wanted)


def _in_percent(share: float) -> str:
    return percent(Fraction(share))


@seated
@require_http_methods(["GET", "POST", "DELETE"])
def fragment(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    require_gm(table, seat)
    latest, problem = None, ""
    try:
        if request.method == "POST":
            jobs.begin(table, read(jobs.Wanted, request.POST.dict()))
        elif request.method == "DELETE":
            jobs.cancel(table)
        latest = jobs.latest(table)
    except Refusal as refusal:
        problem = refusal.reason
    context = {"game": table.game, "latest": latest, "problem": problem, "share": _in_percent}
    return render(request, "autopilot/forecast.html", context)


def _as_gm(request: HttpRequest, campaign: str) -> Table:
    table, seat = sit(request, campaign)
    require_gm(table, seat)
    return table


@router.post(_ROUTE, response=responses.Forecast, openapi_extra=_WANTED)
def begin_forecast(request: HttpRequest, campaign: str) -> Facts:
    """Starts one, and answers at once."""
    table = _as_gm(request, campaign)
    jobs.begin(table, read(jobs.Wanted, read_json(request.body or "{}")))
    return jobs.latest(table)


@router.get(_ROUTE, response=responses.Forecast)
def read_forecast(request: HttpRequest, campaign: str) -> Facts:
    """`report` is of the fights so far."""
    return jobs.latest(_as_gm(request, campaign))


@router.delete(_ROUTE, response=responses.Forecast)
def cancel_forecast(request: HttpRequest, campaign: str) -> Facts:
    table = _as_gm(request, campaign)
    jobs.cancel(table)
    return jobs.latest(table)
