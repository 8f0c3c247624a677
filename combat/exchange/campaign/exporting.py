"""Writing a campaign file. It takes no lock, so play goes on meanwhile."""

import base64
from collections.abc import Iterator
from typing import Any

from pydantic_core import to_json

from combat import models
from combat.exchange import json_file
from combat.rules.core import documents
from combat.rules.core.documents import Document
from combat.table import preparation, store
from combat.table.seats import require_gm
from combat.table.snapshot import Seat, Table

_BATCH = 500


def export(table: Table, gm: Seat) -> bytes:
    """The campaign at one version, with a line for each entry of the log."""
    require_gm(table, gm)
    while True:
        table = store.current(table.home)
        head = _all_but_the_log(table, gm)
        events = models.Event.objects.filter(campaign=table.id, undoable=True)
        standing = set(events.values_list("version", flat=True))
        if store.versions([table.id]).get(table.id) == table.version:
            break
    # Pictures alone can be large, and they are read once, since none ever changes.
    head["pictures"] = _pictures(table)
    entries = b",\n".join(b"    " + to_json(entry) for entry in _log(table, gm, standing))
    opening = to_json(head, indent=2).removesuffix(b"\n}")
    return b'%s,\n  "log": [\n%s\n  ]\n}\n' % (opening, entries)


def _scene(table: Table) -> Document:
    return {
        "name": table.name,
        "note": table.note,
        "note_picture": table.note_picture,
        "setting": documents.dump(table.state.setting),
        "combatants": [documents.dump(one) for one in table.state.combatants.values()],
    }


def _all_but_the_log(table: Table, gm: Seat) -> Document:
    seats = models.Seat.objects.filter(campaign=table.id).order_by("id")
    return {
        **json_file.stamp(json_file.CAMPAIGN),
        "rules": table.game.key,
        "table_version": table.version,
        "turn_version": table.turn_version,
        "exported_by": gm.seat,
        "seats": [_seat(seat) for seat in seats],
        **_scene(table),
        "fight": table.state.fight and documents.dump(table.state.fight),
        "bestiary": list(preparation.bestiary(table).values()),
        "encounters": [
            {"id": prepared.id.removeprefix(table.id), **_scene(prepared)}
            for prepared in preparation.encounters(table)
        ],
    }


def _seat(seat: models.Seat) -> Document:
    named = {"id": seat.slug, "name": seat.name, "role": seat.role}
    return named | {"removed": seat.removed, "seen_version": seat.seen_version}


def _pictures(table: Table) -> list[Document]:
    pictures = models.Picture.objects.filter(campaign=table.id).order_by("id")
    return [{"id": one.slug, "webp": base64.b64encode(one.webp).decode()} for one in pictures]


def _rows(table: Table) -> Iterator[models.Event]:
    events = models.Event.objects.filter(campaign=table.id, version__lte=table.version)
    after = -1
    while rows := list(events.filter(version__gt=after).order_by("version")[:_BATCH]):
        yield from rows
        after = rows[-1].version


def _log(table: Table, gm: Seat, standing: set[int]) -> Iterator[Document]:
    """`standing` is what undo could reach at the table's version; a row may be undone since."""
    for row in _rows(table):
        told = [heard for item in row.told if (heard := _as_heard(item, gm))]
        stands = row.version in standing
        if told or stands or row.undone:
            yield {
                "event": row.version,
                "at": row.at,
                "seat": row.seat,
                "do": row.do,
                "undoable": stands,
                "undone": row.undone and not stands,
                "told": told,
                "reversal": row.reversal if stands else {},
            }


def _as_heard(told: dict[str, Any], gm: Seat) -> Document | None:
    if told.get("gm", True) or gm.seat in told["seats"]:
        return told
    return {"event": told["cover"]} if "cover" in told else None
