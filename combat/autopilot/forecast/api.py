"""The forecast's routes in the JSON API."""

from typing import Any

from django.http import HttpRequest
from ninja import Router

from combat.autopilot.forecast import jobs
from combat.autopilot.forecast.report import Progress, Status
from combat.rules.engine.fields import read
from combat.table.commands.envelope import read_json
from combat.table.seats.seating import require_gm
from combat.table.storage.snapshot import Table
from combat.web.api import responses
from combat.web.api.routes import api, sit

router = Router()
_ROUTE = "/campaigns/{campaign}/forecast"
_WANTED = api.taking("ForecastBody", jobs.Wanted)


class Forecast(responses.Done):
    title: str
    status: Status
    wanted: int
    seed: int
    report: dict[str, Any] | None


def _as_gm(request: HttpRequest, campaign: str) -> Table:
    table, seat = sit(request, campaign)
    require_gm(table, seat)
    return table


@router.post(_ROUTE, response=Forecast, openapi_extra=_WANTED)
def begin_forecast(request: HttpRequest, campaign: str) -> Progress:
    """Starts one, and answers at once."""
    table = _as_gm(request, campaign)
    jobs.begin(table, read(jobs.Wanted, read_json(request.body or "{}")))
    return jobs.latest(table)


@router.get(_ROUTE, response=Forecast)
def read_forecast(request: HttpRequest, campaign: str) -> Progress:
    """`report` is of the fights so far."""
    return jobs.latest(_as_gm(request, campaign))


@router.delete(_ROUTE, response=Forecast)
def cancel_forecast(request: HttpRequest, campaign: str) -> Progress:
    table = _as_gm(request, campaign)
    jobs.cancel(table)
    return jobs.latest(table)
