"""A campaign's stored pictures: which are in use, and making room."""

from collections.abc import Container
from copy import deepcopy
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F, TextField
from django.db.models.functions import Cast, Length

from combat import models
from combat.rules.engine.documents import Document
from combat.rules.refusal import Refusal
from combat.rules.scenes.mat import MOST_SCENES
from combat.table.library.picture_decoding import FIELD, Pixels
from combat.table.library.ready_made_pictures import ready_made_pictures
from combat.table.seats import tokens

MOST_PICTURES = MOST_SCENES + 50  # with room for the pinned note, and for what undo brings back
MOST_STORED_BYTES = 300_000_000
OF_A_SCENE = ("picture", "notes_picture")


@dataclass(frozen=True)
class Stored:
    slug: str
    width: int
    height: int
    uses: list[str]


def _scenes_in(reversal: Document) -> list[Document]:
    scenes = [reversal.get("setting", {}).get("mat"), *reversal.get("scenes", {}).values()]
    return [scene for scene in scenes if scene]


def named_by(scene: Document) -> list[str]:
    return [slug for field in OF_A_SCENE if (slug := scene.get(field))]


def brought_back_by(reversal: Document) -> list[str]:
    """The pictures that an undo puts back."""
    return [slug for scene in _scenes_in(reversal) for slug in named_by(scene)]


def forget_lost_pictures(scene: Document, kept: Container[str]) -> None:
    for field in OF_A_SCENE:
        if (slug := scene.get(field)) and slug not in kept and slug not in ready_made_pictures():
            scene[field] = ""


def without_lost_pictures(reversal: Document, kept: Container[str]) -> Document:
    """What an undo puts back, less any picture that is not kept: such a scene comes back bare."""
    if all(slug in kept for slug in brought_back_by(reversal)):
        return reversal
    reversal = deepcopy(reversal)
    for scene in _scenes_in(reversal):
        forget_lost_pictures(scene, kept)
    return reversal


def uses(campaign: str) -> dict[str, list[str]]:
    """Each picture that is in use, with where."""
    found: dict[str, list[str]] = {}
    scenes = models.Scene.objects.filter(campaign=campaign).order_by("id")
    for name, picture, notes_picture in scenes.values_list("name", *OF_A_SCENE):
        found.setdefault(picture, []).append(f"the scene {name}")
        found.setdefault(notes_picture, []).append(f"the notes of {name}")
    for slug in models.Campaign.objects.filter(id=campaign).values_list("note_picture", flat=True):
        found.setdefault(slug, []).append("the pinned note")
    return {slug: places for slug, places in found.items() if slug}


def stored(campaign: str) -> list[Stored]:
    """Oldest first."""
    used, rows = uses(campaign), models.Picture.objects.filter(campaign=campaign).order_by("id")
    return [
        Stored(slug, width, height, used.get(slug, []))
        for slug, width, height in rows.values_list("slug", "width", "height")
    ]


def require_picture(campaign: str, slug: str) -> None:
    if slug in ready_made_pictures():
        return
    if slug and not models.Picture.objects.filter(campaign=campaign, slug=slug).exists():
        raise Refusal("There is no such picture.", FIELD)


def keep_pixels(campaign: str, pixels: Pixels) -> models.Picture:
    """Unused pictures stay as long as they can, since an undo may bring one back."""
    with transaction.atomic():
        _lock(campaign)
        _make_room(campaign, len(pixels.webp))
        slug = tokens.new_id() + tokens.new_id()
        return models.Picture.objects.create(campaign_id=campaign, slug=slug, **vars(pixels))


def _make_room(campaign: str, size: int) -> None:
    """The oldest that are not in use go, but only if that makes enough room."""
    rows = models.Picture.objects.filter(campaign=campaign).order_by("id")
    sizes = dict(rows.values_list("slug", Length("webp")))
    too_many = len(sizes) + 1 - MOST_PICTURES
    too_much = sum(sizes.values()) + size - MOST_STORED_BYTES
    if too_many <= 0 and too_much <= 0:
        return
    used, going = uses(campaign), []
    for slug in (slug for slug in sizes if slug not in used):
        going.append(slug)
        too_much -= sizes[slug]
        if too_many <= len(going) and too_much <= 0:
            _delete(campaign, going)
            return
    most = f"{MOST_STORED_BYTES / 1e6:g} MB of" if too_much > 0 else MOST_PICTURES
    raise Refusal(
        f"A campaign keeps at most {most} pictures, and those in use leave no room for this one. "
        "Take one off a scene or the note, or delete a scene.",
        FIELD,
    )


def delete_picture(campaign: str, slug: str) -> None:
    """One that is gone already is no error, so a second press does no harm."""
    with transaction.atomic():
        _lock(campaign)
        for one in stored(campaign):
            if one.slug == slug and one.uses:
                raise Refusal(f"That picture is on {one.uses[0]}. Take it off first.", FIELD)
            if one.slug == slug:
                _delete(campaign, [slug])


def _lock(campaign: str) -> None:
    """So that no picture comes into use until the transaction ends."""
    models.Campaign.objects.filter(id=campaign).update(version=F("version"))


def _delete(campaign: str, slugs: list[str]) -> None:
    pictures = models.Picture.objects.filter(campaign=campaign)
    pictures.filter(slug__in=slugs).only("id").delete()
    kept = set(pictures.values_list("slug", flat=True))
    standing = models.Event.objects.filter(campaign=campaign, undoable=True)
    searchable = standing.annotate(text=Cast("reversal", TextField())).only("reversal")
    for slug in slugs:
        for row in searchable.filter(text__contains=slug):
            row.reversal = without_lost_pictures(row.reversal, kept)
            row.save(update_fields=["reversal"])
