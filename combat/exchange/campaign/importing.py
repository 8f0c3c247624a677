"""Saving a checked file as a new campaign, in many short writes.

The seats are written last, and until then no link opens it, so it arrives whole or not at all.
"""

import math
import threading
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, cast

from django.db import Error, connection, transaction
from django.db.models import Model
from pydantic_core import to_json

from combat import models
from combat.exchange import json_file, ruleset
from combat.exchange.campaign import deleting, journal, shape, states
from combat.exchange.campaign.checking import Contents, read_campaign
from combat.exchange.campaign.portraits import save_portraits
from combat.exchange.campaign.progress import Progress
from combat.exchange.places import reading
from combat.exchange.text import MB
from combat.rules.engine import documents
from combat.rules.engine.reversals import PRESENT
from combat.rules.engine.scene import Scene
from combat.table.library.pictures import without_lost_pictures
from combat.table.seats import tokens
from combat.table.storage import store
from combat.table.storage.scene_parts import APART, changed_parts
from combat.table.storage.snapshot import Seat, Table

# A parsed file takes several times its size in memory, so files wait their turn, but only behind
# those of about their own size. Each queue is keyed by the most bytes that it takes.
_QUEUES = {largest: threading.Lock() for largest in (MB // 4, MB, 4 * MB, 16 * MB, math.inf)}


def import_campaign(
    read: Callable[[], bytes],
    draw: Callable[[Table], None],
    size: float = math.inf,
    progress: Progress | None = None,
) -> tuple[Table, Seat]:
    """From a campaign file or a ruleset file. Returns the GM's seat.

    `draw` renders a table's pages, which is the last proof of it.
    """
    progress = progress or Progress()
    with next(queue for largest, queue in _QUEUES.items() if size <= largest):
        try:
            contents, campaign = read_campaign(read(), progress), tokens.new_id()
        except json_file.OtherKind as other:
            if other.kind != json_file.RULESET:
                raise
            return ruleset.open_campaign(other.raw)
        progress.reach("tables")
        deleting.erase_leftovers()
        try:
            _save_tables(campaign, contents)
            _draw_tables(campaign, contents, draw)
            _save_library(campaign, contents)
            _save_log(campaign, contents, progress)
            _save_seats(campaign, contents.file)
        except Exception:
            with suppress(Error):  # if the database is away, a later import clears up
                deleting.erase(campaign)
            raise
    table = store.remember(store.read(campaign))  # drawing it may have cached it without seats
    return table, table.seats[contents.file.exported_by]


def _save_tables(campaign: str, contents: Contents) -> None:
    file, state = contents.file, contents.state
    with transaction.atomic():
        models.Campaign.objects.create(
            id=campaign,
            name=file.name,
            rules=file.rules,
            version=file.table_version,
            turn_version=file.turn_version,
            note=file.note,
            note_picture=file.note_picture,
            setting=documents.dump(replace(state.setting, mat=None)),
            shown_scene=state.scene_id or "",
        )
        if state.fight:
            models.Fight.objects.create(campaign_id=campaign, data=documents.dump(state.fight))
    stages = [stage for stage in state.offstage.changes.values() if stage]
    scenes = [stage.scene for stage in stages]
    if state.scene:
        scenes.insert(file.scenes_before_shown, state.scene)
    _save_rows(models.Scene, (_scene_row(campaign, one) for one in scenes), deleting.SCENES_AT_ONCE)
    parts = (
        models.ScenePart(campaign_id=campaign, scene=scene.id, name=name, text=text)
        for scene in scenes
        for name, text in changed_parts(None, scene).items()
        if text
    )
    _save_rows(models.ScenePart, parts, deleting.PARTS_AT_ONCE)
    casts = {PRESENT: state.combatants} | {stage.scene.id: stage.cast for stage in stages}
    everyone = (
        models.Combatant(campaign_id=campaign, slug=who, scene=scene, data=documents.dump(one))
        for scene, some in casts.items()
        for who, one in some.items()
    )
    _save_rows(models.Combatant, everyone, deleting.ROWS_AT_ONCE)


def _scene_row(campaign: str, scene: Scene) -> models.Scene:
    listed = {field: getattr(scene, field) for field in models.Scene.LISTED}
    data = documents.dump(scene, vars(scene).keys() - APART)
    return models.Scene(campaign_id=campaign, slug=scene.id, data=data, **listed)


def _save_rows(kind: Any, rows: Iterator[Model], at_once: int) -> None:
    while batch := list(islice(rows, at_once)):
        kind.objects.bulk_create(batch)
        if len(batch) == at_once:
            deleting.let_others_write()


def _draw_tables(campaign: str, contents: Contents, draw: Callable[[Table], None]) -> None:
    table = replace(store.read(campaign), seats=contents.seats)
    with states.showing(table.state):
        draw(table)
    gm = contents.seats[contents.file.exported_by]
    alone = replace(table, seats={gm.seat: gm})
    for scene, place in contents.scene_places.items():
        there = cast("Table", alone.builder(scene))
        with reading(*place), states.showing(there.state):
            draw(there)


def _save_library(campaign: str, contents: Contents) -> None:
    models.Beast.objects.bulk_create(
        models.Beast(
            campaign_id=campaign, name=one.name, sheet=one.model_dump(mode="json", exclude={"id"})
        )
        for one in contents.bestiary
    )
    models.LibraryPower.objects.bulk_create(
        models.LibraryPower(
            campaign_id=campaign,
            name=one.power.name,
            power=one.power.model_dump(mode="json"),
            is_shared=one.is_shared,
        )
        for one in contents.powers
    )
    save_portraits(campaign, contents.portraits)
    journal.save_pages(campaign, contents.pages)
    for slug, pixels in contents.pictures.items():
        models.Picture.objects.create(campaign_id=campaign, slug=slug, **vars(pixels))
        deleting.let_others_write()


def _save_log(campaign: str, contents: Contents, progress: Progress) -> None:
    """In plain SQL, as the table writes it: the ORM would take several times as long."""
    log = contents.log
    for start in progress.through("log", range(0, len(log), deleting.ROWS_AT_ONCE)):
        if start:
            deleting.let_others_write()
        batch = log[start : start + deleting.ROWS_AT_ONCE]
        rows = [(campaign, *_row(entry, contents.pictures)) for entry in batch]
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.executemany(
                "INSERT INTO combat_event"
                ' (campaign_id, version, at, seat, key, "do", told, reversal, undoable, undone)'
                " VALUES (%s, %s, %s, %s, '', %s, %s, %s, %s, %s)",
                rows,
            )


def _row(entry: shape.Entry, pictures: Container[str]) -> tuple[int | str | None, ...]:
    at = connection.ops.adapt_datetimefield_value(entry.at)
    reversal = without_lost_pictures(entry.reversal, pictures) if entry.undoable else {}
    written = (to_json(document).decode() for document in (entry.told, reversal))
    return entry.event, at, entry.seat, entry.do, *written, entry.undoable, entry.undone


def _save_seats(campaign: str, file: shape.Campaign) -> None:
    models.Seat.objects.bulk_create(
        models.Seat(campaign_id=campaign, slug=seat.id, **seat.model_dump(exclude={"id"}))
        for seat in file.seats
    )
