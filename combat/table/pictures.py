"""Pictures that the GM brings. Only their pixels are kept, so no upload is ever served as sent."""

import re
import struct
import threading
from dataclasses import dataclass
from io import BytesIO

from django.db import transaction
from django.db.models import F, Q
from PIL import Image, ImageOps
from PIL.ImageFile import ImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile

from combat import models
from combat.rules.refusal import Malformed, Refusal
from combat.table import tokens

MOST_MEGABYTES = 10
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
MOST_MEGAPIXELS = 40
LONGEST_SIDE = 3000
MOST_PICTURES = 50
FIELD = "picture"

# Not `Image.open`, which gives up on a huge picture before its size can be named.
_READERS: dict[bytes, type[ImageFile]] = {
    rb"\x89PNG": PngImageFile,
    rb"\xff\xd8\xff": JpegImageFile,
    rb"RIFF....WEBP": WebPImageFile,
}
_DAMAGE = (OSError, SyntaxError, ValueError, TypeError, EOFError, IndexError, struct.error)
# The largest picture takes 160 MB once it is decoded.
_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Pixels:
    webp: bytes
    width: int
    height: int


def read_picture(raw: bytes) -> Pixels:
    """Upright, at most `LONGEST_SIDE` a side, and with no metadata. It may take seconds."""
    if not raw:
        raise Malformed("That file is empty.", FIELD)
    if len(raw) > MOST_BYTES:
        raise Malformed(f"That file is too large: the most is {MOST_MEGABYTES} MB.", FIELD)
    reader = next((r for start, r in _READERS.items() if re.match(start, raw, re.DOTALL)), None)
    if reader is None:
        raise Malformed("That file is not a PNG, JPEG or WebP picture.", FIELD)
    try:
        with reader(BytesIO(raw)) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 1_000_000:
                size = f"{image.width} by {image.height} pixels"
                raise Malformed(
                    f"That picture is {size}: the most is {MOST_MEGAPIXELS} megapixels.", FIELD
                )
            with _one_at_a_time:
                return _encode(image)
    except _DAMAGE:
        raise Malformed("That picture is damaged or cut short.", FIELD) from None


def _encode(image: Image.Image) -> Pixels:
    image.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
    if image.mode == "I;16":  # converted as it is, all but the darkest greys would turn white
        image = image.point(lambda grey: grey / 256)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    ImageOps.exif_transpose(image, in_place=True)
    image.info.clear()
    webp = BytesIO()
    image.save(webp, "WEBP", quality=80, method=2)
    return Pixels(webp.getvalue(), image.width, image.height)


def require_picture(campaign: str, slug: str) -> None:
    if slug and not models.Picture.objects.filter(campaign=campaign, slug=slug).exists():
        raise Refusal("There is no such picture.", FIELD)


def keep_picture(campaign: str, raw: bytes) -> models.Picture:
    return keep_pixels(campaign, read_picture(raw))


def keep_pixels(campaign: str, pixels: Pixels) -> models.Picture:
    """`campaign` is the real one, never one of its side tables."""
    with transaction.atomic():
        # Holds the campaign's row, so that two uploads cannot both take the last place.
        models.Campaign.objects.filter(id=campaign).update(version=F("version"))
        _make_room(campaign)
        return models.Picture.objects.create(
            campaign_id=campaign,
            slug=tokens.new_id() + tokens.new_id(),
            width=pixels.width,
            height=pixels.height,
            webp=pixels.webp,
        )


def _make_room(campaign: str) -> None:
    """Unused pictures stay as long as they can, since an undo may bring one back."""
    pictures = models.Picture.objects.filter(campaign=campaign)
    slugs = list(pictures.order_by("id").values_list("slug", flat=True))
    if (excess := len(slugs) + 1 - MOST_PICTURES) <= 0:
        return
    used = _in_use(campaign)
    unused = [slug for slug in slugs if slug not in used]
    if len(unused) < excess:
        raise Refusal(
            f"A campaign keeps at most {MOST_PICTURES} pictures, and all are in use. "
            "Take one off a mat or the note first.",
            FIELD,
        )
    pictures.filter(slug__in=unused[:excess]).delete()


def _in_use(campaign: str) -> set[str]:
    tables = models.Campaign.objects.filter(Q(id=campaign) | Q(home=campaign))
    used = set()
    for note_picture, setting in tables.values_list("note_picture", "setting"):
        used |= {note_picture, (setting.get("mat") or {}).get("picture", "")}
    return used
