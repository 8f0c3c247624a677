"""The GM's forecast: a fragment for the dialog, and the same as JSON."""

from fractions import Fraction

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods
from ninja import Router

from combat.rules.core.fields import read
from combat.rules.core.game import Facts
from combat.rules.fudge.odds import percent
from combat.rules.refusal import Refusal
from combat.table import forecasts
from combat.table.envelope import read_json
from combat.table.seats import require_gm
from combat.table.snapshot import Seat, Table
from combat.web.api import sit
from combat.web.guards import seated

router = Router()


def _in_percent(share: float) -> str:
    return percent(Fraction(share))


@seated
@require_http_methods(["GET", "POST", "DELETE"])
def fragment(request: HttpRequest, table: Table, seat: Seat) -> HttpResponse:
    require_gm(table, seat)
    latest, problem = None, ""
    try:
        if request.method == "POST":
            forecasts.begin(table, read(forecasts.Wanted, request.POST.dict()))
        elif request.method == "DELETE":
            forecasts.cancel(table)
        latest = forecasts.latest(table)
    except Refusal as refusal:
        problem = refusal.reason
    context = {"game": table.game, "latest": latest, "problem": problem, "share": _in_percent}
    return render(request, "autopilot/forecast.html", context)


def _as_gm(request: HttpRequest, campaign: str) -> Table:
    table, seat = sit(request, campaign)
    require_gm(table, seat)
    return table


@router.post("/campaigns/{campaign}/forecast")
def begin_forecast(request: HttpRequest, campaign: str) -> Facts:
    """Takes `fights`, `seed` and `encounter`, all optional, and answers at once."""
    table = _as_gm(request, campaign)
    forecasts.begin(table, read(forecasts.Wanted, read_json(request.body or "{}")))
    return {"ok": True, **forecasts.latest(table)}


@router.get("/campaigns/{campaign}/forecast")
def read_forecast(request: HttpRequest, campaign: str) -> Facts:
    """`status` is waiting, running, done, cancelled or failed. `report` is of the fights so far."""
    return {"ok": True, **forecasts.latest(_as_gm(request, campaign))}


@router.delete("/campaigns/{campaign}/forecast")
def cancel_forecast(request: HttpRequest, campaign: str) -> Facts:
    table = _as_gm(request, campaign)
    forecasts.cancel(table)
    return {"ok": True, **forecasts.latest(table)}
