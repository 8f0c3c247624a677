"""Portraits in files. A campaign file has every stored one, so that undo can bring any back."""

import base64
from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import Field

from combat import models
from combat.exchange.campaign.pictures import read_embedded
from combat.exchange.places import reading
from combat.rules.engine.documents import Document
from combat.rules.engine.fields import Input
from combat.table.library.portraits import LARGEST_PORTRAIT, MOST_PORTRAITS, SIDE, squared

_AT_ONCE = 50


class Portrait(Input):
    id: Annotated[str, Field(pattern=r"^[a-z0-9]{1,40}$")]
    webp: str  # in Base64


Portraits = Annotated[list[Portrait], Field(max_length=MOST_PORTRAITS)]


def as_text(webp: bytes) -> str:
    return base64.b64encode(webp).decode()


def from_text(text: str) -> bytes:
    """One that is already as it would be stored is not worn down by compressing it again."""
    pixels = read_embedded(text)
    fits = pixels.width == pixels.height == SIDE and len(pixels.webp) <= LARGEST_PORTRAIT
    return pixels.webp if fits else squared(pixels)


def dump_portraits(campaign: str) -> list[Document]:
    rows = models.Portrait.objects.filter(campaign=campaign).order_by("id")
    return [{"id": row.slug, "webp": as_text(bytes(row.webp))} for row in rows]


def read_portraits(listed: Sequence[Portrait]) -> dict[str, bytes]:
    portraits = {}
    for index, one in enumerate(listed):
        with reading("portraits", index, "webp"):
            portraits[one.id] = from_text(one.webp)
    return portraits


def save_portraits(campaign: str, portraits: Mapping[str, bytes]) -> None:
    rows = [models.Portrait(campaign_id=campaign, slug=s, webp=w) for s, w in portraits.items()]
    for start in range(0, len(rows), _AT_ONCE):  # apart, so that other tables can write between
        models.Portrait.objects.bulk_create(rows[start : start + _AT_ONCE])
