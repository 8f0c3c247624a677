"""Small copies of pictures, for lists. Each is made when it is first asked for, and then kept."""

from contextlib import suppress
from io import BytesIO

from django.db import IntegrityError, transaction
from PIL import Image

from combat import models
from combat.table.library.picture_decoding import opened

LONGEST_SIDE = 320


def thumbnail(campaign: str, slug: str) -> bytes | None:
    made = models.Thumbnail.objects.filter(picture__campaign=campaign, picture__slug=slug).first()
    if made:
        return bytes(made.webp)
    picture = models.Picture.objects.filter(campaign=campaign, slug=slug).first()
    if picture is None:
        return None
    small = BytesIO()
    with opened(bytes(picture.webp)) as image:
        image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.BILINEAR)
        image.save(small, "WEBP", quality=70)
    # Another request may have made it meanwhile, or deleted the picture.
    with suppress(IntegrityError), transaction.atomic():
        models.Thumbnail.objects.create(picture_id=picture.id, webp=small.getvalue())
    return small.getvalue()
