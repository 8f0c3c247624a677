"""Writing a campaign file. It takes no lock, so play goes on meanwhile."""

import base64
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Func, IntegerField, QuerySet, Sum, TextField
from django.db.models.functions import Cast, Length
from pydantic_core import from_json, to_json

from combat import models
from combat.exchange import json_file
from combat.exchange.campaign import journal, room
from combat.exchange.campaign.library import dump_powers
from combat.exchange.campaign.portraits import dump_portraits
from combat.rules.commands.launch import Launch
from combat.rules.engine import documents
from combat.rules.engine.documents import Document
from combat.rules.engine.reversals import PRESENT
from combat.table.library import pictures
from combat.table.library.bestiary import bestiary
from combat.table.library.picture_decoding import LARGEST_WEBP, read_illustration
from combat.table.library.ready_made_pictures import ready_made_pictures
from combat.table.seats.seating import require_gm
from combat.table.storage import store
from combat.table.storage.scene_parts import assembled
from combat.table.storage.snapshot import Seat, Table

_BATCH = 500
_WRAPPING = 220  # the most bytes that the other fields of an entry or of a picture take


@dataclass(frozen=True)
class LeftOut:
    """What a download would leave out just now, besides what it always does."""

    pictures: int
    entries: int  # the oldest of the log
    is_too_large: bool  # for import, even so


def export(table: Table, gm: Seat) -> bytes:
    """The campaign at one version, with a line for each entry of the log."""
    require_gm(table, gm)
    while True:
        table, head, standing = _at_one_version(table.id, gm)
        # Pictures alone can be large, so they are read again only if one was deleted meanwhile.
        used = _used_pictures(table, head)
        after = _log_starts_after(table, _room_for_the_log(table, head, used))
        head["pictures"] = _pictures(used)
        kept = {picture["id"] for picture in head["pictures"]}
        is_whole = kept >= _named_pictures(head) - ready_made_pictures().keys()
        if is_whole or _is_current(table):
            break
    for scene in _scenes_in(head):
        pictures.forget_lost_pictures(scene, kept)
    journal.add_pictures(table.id, head["journal"])
    log = _log(_rows(table, after), gm, standing, kept)
    entries = b",\n".join(b"    " + to_json(entry) for entry in log)
    opening = to_json(head, indent=2).removesuffix(b"\n}")
    return b'%s,\n  "log": [\n%s\n  ]\n}\n' % (opening, entries)


def left_out(table: Table, gm: Seat) -> LeftOut:
    table, head, _ = _at_one_version(table.id, gm)
    used = _used_pictures(table, head)
    space = _room_for_the_log(table, head, used)
    oldest = _events(table).filter(version__lte=_log_starts_after(table, space))
    unused = models.Picture.objects.filter(campaign=table.id).count() - used.count()
    return LeftOut(unused, oldest.count(), is_too_large=space < 0)


def _is_current(table: Table) -> bool:
    return store.versions([table.id]).get(table.id) == table.version


def _at_one_version(campaign: str, gm: Seat) -> tuple[Table, Document, set[int]]:
    """The table, all of its file but the pictures and the log, and what undo can reach.

    A command meanwhile means starting again, so the scenes are only fetched here, and read after.
    """
    text = Cast("data", TextField())
    while True:
        table = store.current(campaign)
        head = _table(table, gm)
        rows = models.Scene.objects.filter(campaign=campaign).order_by("id")
        scenes = dict(rows.values_list("slug", text))
        parts: dict[str, dict[str, str]] = {}
        of_scenes = models.ScenePart.objects.filter(campaign=campaign)
        for scene, name, part in of_scenes.values_list("scene", "name", "text"):
            parts.setdefault(scene, {})[name] = part
        waiting = models.Combatant.objects.filter(campaign=campaign).exclude(scene=PRESENT)
        cast = list(waiting.values_list("scene", text))
        events = models.Event.objects.filter(campaign=campaign, undoable=True)
        standing = set(events.values_list("version", flat=True))
        head["journal"] = journal.dump_pages(campaign, gm)
        if _is_current(table):
            head["portraits"] = dump_portraits(campaign)
            return table, head | _other_scenes(table, scenes, parts, cast), standing


class _Bytes(Func):
    function = "OCTET_LENGTH"
    output_field = IntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, template="LENGTH(CAST(%(expressions)s AS BLOB))")


def _room_for_the_log(table: Table, head: Document, used: QuerySet[models.Picture]) -> int:
    sizes = list(used.values_list(Length("webp"), flat=True))
    in_base64 = min(sum(sizes), pictures.MOST_STORED_BYTES) * 4 // 3
    wrapping = _WRAPPING * (1 + len(sizes))
    taken = len(to_json(head, indent=2)) + journal.room_for_pictures(table.id)
    return room.LARGEST_FILE - taken - in_base64 - wrapping


def _log_starts_after(table: Table, space: int) -> int:
    """A log has no limit, so one that would make the file too large to import loses its oldest."""
    size = _Bytes("told") + _Bytes("reversal") + _WRAPPING
    if space >= 0 and (_events(table).aggregate(total=Sum(size))["total"] or 0) > space:
        for version, length in _events(table).order_by("-version").values_list("version", size):
            if (space := space - length) < 0:
                return int(version)
    return -1


def _table(table: Table, gm: Seat) -> Document:
    seats = models.Seat.objects.filter(campaign=table.id).order_by("id")
    return {
        **json_file.stamp(json_file.CAMPAIGN),
        "rules": table.game.key,
        "table_version": table.version,
        "turn_version": table.turn_version,
        "exported_by": gm.seat,
        "seats": [_seat(seat) for seat in seats],
        "name": table.name,
        "note": table.note,
        "note_picture": table.note_picture,
        "setting": documents.dump(table.state.setting),
        "combatants": [documents.dump(one) for one in table.state.combatants.values()],
        "fight": table.state.fight and documents.dump(table.state.fight),
        "bestiary": list(bestiary(table).values()),
        **_powers(table, gm),
        "encounters": [],  # a field of version 1, which scripts may still read
    }


def _powers(table: Table, gm: Seat) -> Document:
    """An empty library is left out."""
    kept = dump_powers(table, gm)
    return {"powers": kept} if kept else {}


def _other_scenes(
    table: Table,
    scenes: dict[str, str],
    parts: dict[str, dict[str, str]],
    cast: list[tuple[str, str]],
) -> Document:
    """From their rows' text. Each is loaded first, so that it has every field."""
    shown = table.state.scene_id
    casts: dict[str, list[Document]] = {slug: [] for slug in scenes}
    for slug, text in cast:
        one = documents.load(table.game.types.combatant, from_json(text))
        casts[slug].append(documents.dump(one))
    stages = [
        {
            "scene": documents.dump(assembled(from_json(text), parts.get(slug, {}))),
            "combatants": sorted(casts[slug], key=lambda one: one["joined"]),
        }
        for slug, text in scenes.items()
        if slug != shown
    ]
    return {"scenes": stages, "scenes_before_shown": list(scenes).index(shown) if shown else 0}


def _scenes_in(head: Document) -> list[Document]:
    scenes = [head["setting"]["mat"], *(stage["scene"] for stage in head["scenes"])]
    return [scene for scene in scenes if scene]


def _named_pictures(head: Document) -> set[str]:
    of_scenes = {slug for scene in _scenes_in(head) for slug in pictures.named_by(scene)}
    return (of_scenes | {head["note_picture"]}) - {""}


def _seat(seat: models.Seat) -> Document:
    named = {"id": seat.slug, "name": seat.name, "role": seat.role}
    return named | {"removed": seat.removed, "seen_version": seat.seen_version}


def _used_pictures(table: Table, head: Document) -> QuerySet[models.Picture]:
    """With a map that the first release's `launch` covered, which the GM never chose to discard."""
    launches = _events(table).filter(do=Launch.do, undoable=True).order_by("-version")
    latest = launches.values_list("reversal", flat=True)[:1]
    covered = [slug for reversal in latest for slug in pictures.brought_back_by(reversal)]
    used = [*_named_pictures(head), *covered]
    return models.Picture.objects.filter(campaign=table.id, slug__in=used).order_by("id")


def _pictures(used: QuerySet[models.Picture]) -> list[Document]:
    """Pictures from a file or an earlier release may be larger than an upload is stored."""
    webps = {one.slug: bytes(one.webp) for one in used}
    if sum(map(len, webps.values())) > pictures.MOST_STORED_BYTES:
        large = [slug for slug, webp in webps.items() if len(webp) > LARGEST_WEBP]
        webps |= {slug: read_illustration(webps[slug]).webp for slug in large}
    return [{"id": slug, "webp": base64.b64encode(webp).decode()} for slug, webp in webps.items()]


def _events(table: Table) -> QuerySet[models.Event]:
    return models.Event.objects.filter(campaign=table.id, version__lte=table.version)


def _rows(table: Table, after: int) -> Iterator[models.Event]:
    while rows := list(_events(table).filter(version__gt=after).order_by("version")[:_BATCH]):
        yield from rows
        after = rows[-1].version


def _log(
    rows: Iterator[models.Event], gm: Seat, standing: set[int], kept: set[str]
) -> Iterator[Document]:
    """`standing` is what undo could reach at the table's version; a row may be undone since."""
    for row in rows:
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
                "reversal": pictures.without_lost_pictures(row.reversal, kept) if stands else {},
            }


def _as_heard(told: dict[str, Any], gm: Seat) -> Document | None:
    if told.get("gm", True) or gm.seat in told["seats"] or not told["seats"]:
        return told
    return {"event": told["cover"]} if "cover" in told else None
