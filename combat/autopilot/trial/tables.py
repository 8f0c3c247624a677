"""A ready fight for a lone visitor, against the autopilot. Left alone, it is cleared away."""

from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from combat import models
from combat.autopilot import orders
from combat.autopilot.strategies.games import strategy_for
from combat.autopilot.strategies.strategy import Trial
from combat.autopilot.trial.visitor import visitor_at
from combat.rules.chance import Luck
from combat.rules.engine.events import Told
from combat.rules.engine.play import AnyState
from combat.rules.games import game_named
from combat.rules.refusal import Forbidden, Refusal
from combat.rules.scenario import Rehearsal
from combat.table.limits import TooOften
from combat.table.seats import seating, tokens
from combat.table.storage import store
from combat.table.storage.log import Entry
from combat.table.storage.snapshot import Seat, Table
from combat.table.storage.writing import write_entry, write_state

ABANDONED_AFTER = timedelta(days=1)
MOST_TRIALS = 1000
_CLEARED_AT_ONCE = 20


def clear_away() -> None:
    """A few with each new trial, so that they go faster than they come."""
    since = timezone.now() - ABANDONED_AFTER
    lately = models.Event.objects.filter(campaign=OuterRef("pk"), at__gt=since)
    old = models.Campaign.objects.exclude(trial_seat="").filter(~Exists(lately), created__lt=since)
    abandoned = list(old.values_list("id", flat=True)[:_CLEARED_AT_ONCE])
    models.Campaign.objects.filter(id__in=abandoned).delete()


def _opening(table: Table, trial: Trial, visitor: Seat) -> tuple[AnyState, tuple[Told, ...]]:
    moves = ({"do": "add", "ready_made": trial.hero, "seat": visitor.seat}, *trial.setup)
    rehearsal = Rehearsal(table.game)
    rehearsal.seats = dict(table.seats)
    told = [rehearsal.send(move, Luck()) for move in moves][-1]
    return rehearsal.state, told


def open_trial(rules: object) -> tuple[Table, Seat]:
    game = game_named(rules)
    trial = strategy_for(game).trial
    if trial is None:
        raise Refusal(f"{game.title} has no fight to try.")
    clear_away()
    if models.Campaign.objects.exclude(trial_seat="").count() >= MOST_TRIALS:
        raise TooOften("This server has too many trial tables just now. Open a campaign instead.")
    slug = tokens.new_id()
    with transaction.atomic():
        empty, _ = seating.open_campaign(trial.title, game.key)
        seating.seat_someone(empty, slug, "Visitor", "player")
        models.Campaign.objects.filter(id=empty.id).update(trial_seat=slug)
        before = store.read(empty.id)
        state, told = _opening(before, trial, before.seats[slug])
        write_state(before, replace(before, version=1, turn_version=1, state=state))
        write_entry(empty.id, Entry(1, timezone.now(), "start", told, seat=slug), "")
        allies = (one.id for one in state.combatants.values() if one.is_hero and not one.seat)
        orders.save(empty.id, orders.Orders(foes=True, chosen=tuple(allies)))
    table = store.current(empty.id)
    return table, table.seats[slug]


def other_seat(table: Table, seat: Seat) -> Seat:
    """Whoever opened a trial has both its first player's seat and the GM's."""
    visitor = visitor_at(table)
    if visitor and seat.seat == visitor:
        return next(other for other in table.seats.values() if other.is_gm)
    if seat.is_gm and visitor in table.seats:
        return table.seats[visitor]
    raise Forbidden("Only whoever opened a trial table can do that.")
