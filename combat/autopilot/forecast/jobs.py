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
from combat.table.seats import tokens
from combat.table.storage.snapshot import Table

_SEEDS = 10**6
_LOST_AFTER = timedelta(seconds=30)


class Wanted(Input):
    scene: Id | None = None
    # An encounter's id was its campaign's, followed by that of the scene that it is now.
    encounter: Id | None = None
    fights: Annotated[int, Field(ge=1, le=10_000)] = 1000
    seed: Annotated[int, Field(ge=0, le=2**31 - 1)] | None = None


def _subject(table: Table, wanted: Wanted) -> tuple[str, AnyState]:
    if scene := wanted.scene or (wanted.encounter or "").removeprefix(table.id):
        state = simulation.launched(table.game, table.state, scene)
        return state.setting.mat.name, state
    fight = table.state.fight
    return (
        f"This fight, from round {fight.round}" if fight else "Everyone at the table",
        table.state,
    )


def begin(table: Table, wanted: Wanted) -> None:
    """It takes the place of the campaign's last forecast, finished or not."""
    title, state = _subject(table, wanted)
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
    run = Run(table.id, job, to_json(work | terms))
    run.join_queue()
    try:
        models.Forecast.objects.update_or_create(campaign_id=table.id, defaults=row | terms)
    except BaseException:
        run.leave_queue()
        raise
    run.start()


def cancel(table: Table) -> None:
    rows = models.Forecast.objects.filter(campaign=table.id, status__in=UNDER_WAY)
    rows.update(status="cancelled")


def latest(table: Table) -> Progress:
    row = models.Forecast.objects.filter(campaign=table.id).first()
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
