"""What a seat gets when it asks for a picture or a tile. Tiles are masked as they are asked for.

The work is done on the request's own thread, by a few at a time and once for all who ask.
"""

import threading
from dataclasses import dataclass

from cachetools import LRUCache, cached
from django.db import connection

from combat import models
from combat.rules.engine.scene import Scene
from combat.rules.scenes.tiles import Cutout, cutout_named, is_fogged
from combat.table.library import masking
from combat.table.library.picture_decoding import LONGEST_SIDE
from combat.table.library.ready_made_pictures import ready_made_pictures
from combat.table.storage.snapshot import Seat, Table

MOST_DECODED_PIXELS = 4 * LONGEST_SIDE**2  # at four bytes each
MOST_MASKED_BYTES = 32_000_000
_cutting_tiles = threading.Semaphore(2)
_cutting_whole = threading.Semaphore(1)  # it takes as long as 64 tiles, which must not wait for it
_decoding = threading.Lock()


@dataclass(frozen=True)
class Served:
    webp: bytes
    is_final: bool  # its slug will never stand for anything else, so a browser may keep it


class _NoPicture(Exception):
    pass


def fetch(table: Table, seat: Seat, slug: str) -> Served | None:
    """The slug of an earlier tile gives that part of the picture as it is known now."""
    scene = table.state.scene
    try:
        if scene and is_fogged(scene) and not (seat.is_gm and slug == scene.picture):
            cutout = cutout_named(scene, slug, table.game.scale.close)
            if cutout:
                is_final = not cutout.is_whole and cutout.slug == slug
                return Served(_masked(table.id, cutout), is_final)
        if seat.is_gm or _is_on_show(table, scene, slug):
            return Served(_stored(table.id, slug), is_final=True)
    except _NoPicture:
        pass
    return None


def _is_on_show(table: Table, scene: Scene | None, slug: str) -> bool:
    """Pinning a picture does not lift the fog that any scene has over it."""
    if scene and slug == scene.picture:
        return not is_fogged(scene)
    if slug != table.note_picture:
        return False
    rows = models.Scene.objects.filter(campaign=table.id, picture=slug)
    return all(row.get("fog", "off") == "off" for row in rows.values_list("data", flat=True))


def _stored(campaign: str, slug: str) -> bytes:
    rows = models.Picture.objects.filter(campaign=campaign, slug=slug)
    if webp := rows.values_list("webp", flat=True).first() or ready_made_pictures().get(slug):
        return bytes(webp)
    raise _NoPicture


def _release_connection() -> None:
    """Before any wait, since PostgreSQL's pool is shared with every table's commands."""
    if not connection.in_atomic_block:
        connection.close()


@cached(
    LRUCache(MOST_DECODED_PIXELS, lambda picture: picture.image.width * picture.image.height),
    condition=threading.Condition(),
)
def _decoded(campaign: str, slug: str) -> masking.Decoded:
    with _decoding:
        webp = _stored(campaign, slug)
        _release_connection()
        return masking.decoded(webp)


def _masked(campaign: str, cutout: Cutout) -> bytes:
    _release_connection()
    # A ready-made picture is no campaign's own, so every trial table opens on the same tiles.
    return _masked_once("" if cutout.picture in ready_made_pictures() else campaign, cutout)


@cached(
    LRUCache(MOST_MASKED_BYTES, lambda webp: len(webp) + 500),  # with its key
    key=lambda campaign, cutout: (campaign, cutout.slug),
    condition=threading.Condition(),
)
def _masked_once(campaign: str, cutout: Cutout) -> bytes:
    with _cutting_whole if cutout.is_whole else _cutting_tiles:
        return masking.masked(_decoded(campaign, cutout.picture), cutout)
