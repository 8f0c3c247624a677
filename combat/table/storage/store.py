"""Reading campaigns. The database is the truth; the cache only saves reading it."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import cast

from django.db import transaction
from django.db.models import Exists, F, OuterRef
from pydantic import ValidationError

from combat import models
from combat.rules.engine import documents
from combat.rules.engine.offstage import Offstage
from combat.rules.engine.viewer import Role
from combat.rules.games import game_named
from combat.table.errors import NoSeat
from combat.table.journal import audience
from combat.table.seen_table import Handout, RejoinRequest
from combat.table.storage import log
from combat.table.storage.scene_archive import SavedScenes, read_scene
from combat.table.storage.snapshot import OnShow, Seat, Table

CACHED_TABLES = 400
_cache: OrderedDict[str, Table] = OrderedDict()
_cache_lock = threading.Lock()
# A package that builds on the table reads its own columns here, to be cached with the rest.
extra_readers: list[Callable[[models.Campaign], object]] = []


def cached(campaign: str) -> Table | None:
    """Perhaps out of date: good only for a write that checks the version."""
    return _cache.get(campaign)


def remember(table: Table) -> Table:
    """Only for what has been committed."""
    with _cache_lock:
        _cache[table.id] = table
        _cache.move_to_end(table.id)
        if len(_cache) > CACHED_TABLES:
            _cache.popitem(last=False)
    return table


def versions(campaigns: list[str]) -> dict[str, int]:
    return dict(models.Campaign.objects.filter(id__in=campaigns).values_list("id", "version"))


def current(campaign: str) -> Table:
    table = cached(campaign)
    # Reading takes several queries, so it counts only if the version stood still meanwhile.
    while table is None or versions([campaign]).get(campaign) != table.version:
        table = _read_unless_torn(campaign)
    return remember(table)


def _read_unless_torn(campaign: str) -> Table | None:
    """A change of rules between two queries gives sheets that do not fit the settings."""
    before = versions([campaign])
    try:
        return read(campaign)
    except ValidationError:
        if versions([campaign]) == before:
            raise
        return None


def knocks_at(campaign: str) -> tuple[RejoinRequest, ...]:
    knocks = models.Knock.objects.filter(seat__campaign=campaign, admitted=False).order_by("id")
    return tuple(RejoinRequest(*knock) for knock in knocks.values_list("id", "seat__name", "code"))


def handouts_at(campaign: str) -> tuple[OnShow, ...]:
    pages = models.Page.objects.filter(campaign=campaign, shown_at__gt=0).order_by("-shown_at")
    return tuple(
        OnShow(
            Handout(page.slug, page.title, page.shown_at, page.version),
            audience.joined(page.readers, page.writer),
            page.shown_to,
        )
        for page in pages.defer("text", "search")
    )


def read(campaign: str) -> Table:
    row = models.Campaign.objects.filter(id=campaign).first()
    if row is None:
        raise NoSeat
    game = game_named(row.rules)
    combatants = list(row.combatant_set.filter(scene="").values_list("data", flat=True))
    fight = models.Fight.objects.filter(campaign=row).values_list("data", flat=True).first()
    seats = (
        models.Seat.objects.filter(campaign=campaign, removed=False)
        .annotate(is_subscribed=Exists(models.PushSubscription.objects.filter(seat=OuterRef("id"))))
        .order_by("id")
    )
    earlier = table.state.scene if (table := cached(campaign)) else None
    setting = row.setting | {
        "mat": read_scene(campaign, row.shown_scene, earlier) if row.shown_scene else None
    }
    state = documents.load_state(game, setting, combatants, fight)
    game = game.under(state.setting)
    return Table(
        id=row.id,
        name=row.name,
        game=game,
        version=row.version,
        turn_version=row.turn_version,
        invite_counter=row.invite_counter,
        state=replace(state, offstage=Offstage(SavedScenes(campaign, game))),
        seats={s.slug: Seat(cast("Role", s.role), s.slug, s.name, s.counter) for s in seats},
        knocks=knocks_at(campaign),
        note=row.note,
        note_picture=row.note_picture,
        webhook=row.webhook,
        handouts=handouts_at(campaign),
        subscribed=frozenset(s.slug for s in seats if s.is_subscribed),
        extras={type(extra): extra for extra in (reader(row) for reader in extra_readers)},
        undoable=log.latest_undoable(campaign),
    )


@contextmanager
def locked(campaign: str) -> Iterator[Table]:
    """A transaction in which nobody else, in any process, can change this campaign."""
    with transaction.atomic():
        models.Campaign.objects.filter(id=campaign).update(version=F("version"))
        yield current(campaign)
