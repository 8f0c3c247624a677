"""A campaign's stored pictures: which are in use, who may fetch them, and making room."""

from collections.abc import Container, Iterable
from copy import deepcopy
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F, Q, QuerySet, TextField
from django.db.models.functions import Cast

from combat import models
from combat.rules.engine.documents import Document
from combat.rules.refusal import Refusal
from combat.table.library.picture_decoding import FIELD, LARGEST_WEBP, Pixels
from combat.table.library.ready_made_pictures import ready_made_pictures
from combat.table.seats import tokens
from combat.table.storage import store
from combat.table.storage.snapshot import Seat, Table

MOST_PICTURES = 50
MOST_STORED_BYTES = MOST_PICTURES * LARGEST_WEBP


@dataclass(frozen=True)
class Stored:
    slug: str
    width: int
    height: int
    uses: list[str]


def shown_at(table: Table) -> list[tuple[str, str]]:
    """Each picture that a table uses, with where. Everything that asks "in use?" asks here."""
    mat = table.state.scene
    places = [(mat.picture if mat else "", "the mat"), (table.note_picture, "the pinned note")]
    return [(slug, place) for slug, place in places if slug]


def _scenes_in(reversal: Document) -> list[Document]:
    scenes = [reversal.get("setting", {}).get("mat"), *reversal.get("scenes", {}).values()]
    return [scene for scene in scenes if scene and scene.get("picture")]


def brought_back_by(reversal: Document) -> list[str]:
    """The pictures that an undo puts back."""
    return [scene["picture"] for scene in _scenes_in(reversal)]


def without_lost_pictures(reversal: Document, kept: Container[str]) -> Document:
    """What an undo puts back, less any picture that is not kept: such a scene comes back bare."""
    if all(slug in kept for slug in brought_back_by(reversal)):
        return reversal
    reversal = deepcopy(reversal)
    for scene in _scenes_in(reversal):
        if scene["picture"] not in kept and scene["picture"] not in ready_made_pictures():
            scene["picture"] = ""
    return reversal


def uses(tables: Iterable[Table]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for table in tables:
        for slug, place in shown_at(table):
            where = f"{place} of {table.name}" if table.is_encounter else place
            found.setdefault(slug, []).append(where)
        others = models.Scene.objects.filter(campaign=table.id).exclude(picture="")
        others = others.exclude(slug=table.state.scene_id or "").order_by("id")
        for slug, name in others.values_list("picture", "name"):
            found.setdefault(slug, []).append(f"the scene {name}")
    return found


def _table_rows(campaign: str) -> QuerySet[models.Campaign]:
    return models.Campaign.objects.filter(Q(id=campaign) | Q(home=campaign))


def stored(campaign: str) -> list[Stored]:
    """Oldest first. `campaign` is the real one, here and below, never one of its side tables."""
    tables = _table_rows(campaign).order_by("created").values_list("id", flat=True)
    used = uses(map(store.current, tables))
    rows = models.Picture.objects.filter(campaign=campaign).order_by("id")
    return [
        Stored(slug, width, height, used.get(slug, []))
        for slug, width, height in rows.values_list("slug", "width", "height")
    ]


def may_fetch(table: Table, seat: Seat, slug: str) -> bool:
    return seat.is_gm or slug in dict(shown_at(table))


def require_picture(campaign: str, slug: str) -> None:
    if slug in ready_made_pictures():
        return
    if slug and not models.Picture.objects.filter(campaign=campaign, slug=slug).exists():
        raise Refusal("There is no such picture.", FIELD)


def keep_pixels(campaign: str, pixels: Pixels) -> models.Picture:
    """Unused pictures stay as long as they can, since an undo may bring one back."""
    with transaction.atomic():
        kept = _stored_under_lock(campaign)
        unused = [one.slug for one in kept if not one.uses]
        excess = len(kept) + 1 - MOST_PICTURES
        if len(unused) < excess:
            raise Refusal(
                f"A campaign keeps at most {MOST_PICTURES} pictures, and all are in use. "
                "Take one off a mat or the note first.",
                FIELD,
            )
        if excess > 0:
            _delete(campaign, unused[:excess])
        slug = tokens.new_id() + tokens.new_id()
        return models.Picture.objects.create(campaign_id=campaign, slug=slug, **vars(pixels))


def delete_picture(campaign: str, slug: str) -> None:
    """One that is gone already is no error, so a second press does no harm."""
    with transaction.atomic():
        for one in _stored_under_lock(campaign):
            if one.slug == slug and one.uses:
                raise Refusal(f"That picture is on {one.uses[0]}. Take it off first.", FIELD)
            if one.slug == slug:
                _delete(campaign, [slug])


def _stored_under_lock(campaign: str) -> list[Stored]:
    """Holds every table's row, so that no picture comes into use until the transaction ends."""
    _table_rows(campaign).update(version=F("version"))
    return stored(campaign)


def _delete(campaign: str, slugs: list[str]) -> None:
    pictures = models.Picture.objects.filter(campaign=campaign)
    pictures.filter(slug__in=slugs).delete()
    kept = set(pictures.values_list("slug", flat=True))
    standing = models.Event.objects.filter(campaign__in=_table_rows(campaign), undoable=True)
    searchable = standing.annotate(text=Cast("reversal", TextField())).only("reversal")
    for slug in slugs:
        for row in searchable.filter(text__contains=slug):
            row.reversal = without_lost_pictures(row.reversal, kept)
            row.save(update_fields=["reversal"])
