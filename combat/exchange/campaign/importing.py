"""Saving a checked file as a new campaign, in many short writes.

The seats are written last, and until then no link opens it, so it arrives whole or not at all.
"""

import math
import threading
from collections.abc import Callable, Container, Mapping
from contextlib import suppress
from dataclasses import replace

from django.db import Error, connection, transaction
from pydantic_core import to_json

from combat import models
from combat.exchange.campaign import deleting, shape, states
from combat.exchange.campaign.checking import Contents, read_campaign
from combat.exchange.campaign.progress import Progress
from combat.exchange.places import reading
from combat.exchange.text import MB
from combat.rules.engine import documents
from combat.rules.engine.play import AnyState
from combat.rules.engine.reversals import PRESENT, spread
from combat.table.library.pictures import without_lost_pictures
from combat.table.seats import tokens
from combat.table.storage import store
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
    """`draw` renders a table's pages, which is the last proof of it. Returns the GM's seat."""
    progress = progress or Progress()
    with next(queue for largest, queue in _QUEUES.items() if size <= largest):
        contents, campaign = read_campaign(read(), progress), tokens.new_id()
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


def _save_scene(campaign: str, scene: shape.Scene, state: AnyState, **fields: object) -> None:
    scenes, everyone, waiting_in = spread(state, state.offstage.scene_ids())
    cast = [
        models.Combatant(
            campaign_id=campaign,
            slug=who,
            scene=waiting_in.get(who, PRESENT),
            data=documents.dump(one),
        )
        for who, one in everyone.items()
    ]
    places = [
        models.Scene(
            campaign_id=campaign,
            slug=slug,
            data=documents.dump(one),
            **{field: getattr(one, field) for field in models.Scene.LISTED},
        )
        for slug, one in scenes.items()
    ]
    with transaction.atomic():
        models.Campaign.objects.create(
            id=campaign,
            name=scene.name,
            note=scene.note,
            note_picture=scene.note_picture,
            setting=documents.dump(replace(state.setting, mat=None)),
            shown_scene=state.scene_id or "",
            **fields,
        )
        models.Scene.objects.bulk_create(places)
        models.Combatant.objects.bulk_create(cast)
        if state.fight:
            models.Fight.objects.create(campaign_id=campaign, data=documents.dump(state.fight))


def _save_tables(campaign: str, contents: Contents) -> None:
    file = contents.file
    versions = {"version": file.table_version, "turn_version": file.turn_version}
    _save_scene(campaign, file, contents.state, rules=file.rules, **versions)
    for prepared, state in zip(file.encounters, contents.encounters, strict=True):
        _save_scene(campaign + prepared.id, prepared, state, rules=file.rules, home_id=campaign)


def _draw_tables(campaign: str, contents: Contents, draw: Callable[[Table], None]) -> None:
    def try_out(table_id: str, seats: Mapping[str, Seat]) -> None:
        table = replace(store.read(table_id), seats=seats)
        with states.showing(table.state):
            draw(table)

    try_out(campaign, contents.seats)
    gm = contents.seats[contents.file.exported_by]
    for index, prepared in enumerate(contents.file.encounters):
        with reading("encounters", index):
            try_out(campaign + prepared.id, {gm.seat: gm})


def _save_library(campaign: str, contents: Contents) -> None:
    models.Beast.objects.bulk_create(
        models.Beast(
            campaign_id=campaign, name=one.name, sheet=one.model_dump(mode="json", exclude={"id"})
        )
        for one in contents.bestiary
    )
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
