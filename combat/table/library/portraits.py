"""A campaign's portraits: small square pictures, with an allowance apart from the scenes'."""

import hashlib
import re
from io import BytesIO

from django.db import transaction
from django.db.models import F, QuerySet, TextField
from django.db.models.functions import Cast
from PIL import Image, ImageOps

from combat import models
from combat.rules.engine.viewer import Viewer
from combat.rules.refusal import Refusal
from combat.table.library.picture_decoding import FIELD, Pixels

SIDE = 256
LARGEST_PORTRAIT = 64_000  # bytes; even pure noise is smaller at this size and quality
MOST_PORTRAITS = 500
MOST_FROM_A_PLAYER = 24
_BEHIND = "#8c8478"  # where a picture is transparent
_ON_A_SHEET = re.compile(r'"portrait": ?"(\w+)"')


def squared(pixels: Pixels) -> bytes:
    """The middle of a decoded picture, as it is stored."""
    with Image.open(BytesIO(pixels.webp), formats=["WEBP"]) as image:
        middle = ImageOps.fit(image, (SIDE, SIDE), Image.Resampling.LANCZOS).convert("RGBA")
    flat, webp = Image.new("RGB", middle.size, _BEHIND), BytesIO()
    flat.paste(middle, mask=middle)
    flat.save(webp, "WEBP", quality=80)
    return webp.getvalue()


def find_portrait(campaign: str, slug: str) -> bytes | None:
    found = models.Portrait.objects.filter(campaign=campaign, slug=slug).first()
    return bytes(found.webp) if found else None


def keep_portrait(campaign: str, seat: Viewer, webp: bytes) -> str:
    """Returns its slug, which follows from its bytes, so that one picture is stored once."""
    slug = hashlib.sha256(webp).hexdigest()[:20]
    stored = models.Portrait.objects.filter(campaign=campaign)
    with transaction.atomic():
        models.Campaign.objects.filter(id=campaign).update(version=F("version"))  # locks it
        if not stored.filter(slug=slug).exists():
            player = "" if seat.is_gm else seat.seat
            if player:
                _make_room(campaign, stored.filter(seat=player), MOST_FROM_A_PLAYER, "One player")
            _make_room(campaign, stored, MOST_PORTRAITS, "A campaign")
            stored.create(campaign_id=campaign, slug=slug, seat=player, webp=webp)
    return slug


def _make_room(campaign: str, stored: QuerySet[models.Portrait], most: int, whose: str) -> None:
    """Unused ones stay as long as they can, since an undo may bring one back."""
    slugs = list(stored.order_by("id").values_list("slug", flat=True))
    if len(slugs) < most:
        return
    used = _in_use(campaign)
    oldest = next((slug for slug in slugs if slug not in used), None)
    if oldest is None:
        reason = f"{whose} can have at most {most} portraits, and all are in use. Take one off."
        raise Refusal(reason, FIELD)
    stored.filter(slug=oldest).delete()


def _in_use(campaign: str) -> set[str]:
    """Those on a sheet, in any scene or in the bestiary."""
    cast = models.Combatant.objects.filter(campaign=campaign).values_list(Cast("data", TextField()))
    beasts = models.Beast.objects.filter(campaign=campaign).values_list(Cast("sheet", TextField()))
    texts = (text for rows in (cast, beasts) for (text,) in rows.iterator())
    return {slug for text in texts for slug in _ON_A_SHEET.findall(text)}
