"""Asking for a forecast of a saved table, reading how it is getting on, and cancelling it."""

import secrets
from datetime import timedelta
from typing import Annotated, cast

from django.utils import timezone
from pydantic import Field
from pydantic_core import to_json

from combat import models
from combat.autopilot.forecast import simulation
from combat.autopilot.forecast.queue import UNDER_WAY, Run
from combat.autopilot.forecast.report import Progress, Status
from combat.rules.engine.documents import dump
from combat.rules.engine.fields import Id, Input
from combat.rules.engine.play import AnyState
from combat.rules.refusal import Refusal
from combat.table.library import encounters
from combat.table.seats import tokens
from combat.table.storage import store
from combat.table.storage.snapshot import Table

_SEEDS = 10**6
_LOST_AFTER = timedelta(seconds=30)


class Wanted(Input):
    encounter: Id | None = None
    fights: Annotated[int, Field(ge=1, le=10_000)] = 1000
    seed: Annotated[int, Field(ge=0, le=2**31 - 1)] | None = None


def _subject(table: Table, encounter: str | None) -> tuple[str, AnyState]:
    if encounter or table.is_encounter:
        prepared, home = (
            encounters.encounter(table, encounter or table.id),
            store.current(table.home),
        )
        return prepared.name, simulation.launched(
            table.game, home.state, prepared.name, prepared.state
        )
    fight = table.state.fight
    return (
        f"This fight, from round {fight.round}" if fight else "Everyone at the table",
        table.state,
    )


def begin(table: Table, wanted: Wanted) -> None:
    """It takes the place of the campaign's last forecast, finished or not."""
    title, state = _subject(table, wanted.encounter)
    state = simulation.under_way(table.game, state)
    terms = {
        "fights": wanted.fights,
        "seed": secrets.randbelow(_SEEDS) if wanted.seed is None else wanted.seed,
    }
    work = {
        "rules": table.game.key,
        "setting": dump(state.setting),
        "combatants": [dump(one) for one in state.combatants.values()],
        "fight": dump(state.fight),
    }
    job = tokens.new_id()
    row = {"job": job, "title": title, "status": "waiting", "report": {}, "heard": timezone.now()}
    run = Run(table.home, job, to_json(work | terms))
    run.join_queue()
    try:
        models.Forecast.objects.update_or_create(campaign_id=table.home, defaults=row | terms)
    except BaseException:
        run.leave_queue()
        raise
    run.start()


def cancel(table: Table) -> None:
    rows = models.Forecast.objects.filter(campaign=table.home, status__in=UNDER_WAY)
    rows.update(status="cancelled")


def latest(table: Table) -> Progress:
    row = models.Forecast.objects.filter(campaign=table.home).first()
    if row is None:
        raise Refusal("No forecast has been asked for.")
    is_lost = row.status in UNDER_WAY and timezone.now() - row.heard > _LOST_AFTER
    return {
        "title": row.title,
        "status": "failed" if is_lost else cast("Status", row.status),
        "wanted": row.fights,
        "seed": row.seed,
        "report": row.report or None,
    }
