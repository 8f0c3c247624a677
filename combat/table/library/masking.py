"""Cutting a tile out of a picture, with nothing in it of the floor that is under fog."""

from dataclasses import dataclass
from io import BytesIO

import shapely
from PIL import Image
from shapely.geometry.base import BaseGeometry

from combat.rules.scenes.tiles import Cutout
from combat.table.library.picture_decoding import is_exact

# In pixels, how far a colour spreads when a picture is scaled and compressed as it is stored.
_BLEED = 6
_ROUNDING = 1.5  # a polygon is drawn to whole pixels
_FEW_COLOURS = 256

PixelBox = tuple[int, int, int, int]


@dataclass(frozen=True)
class Decoded:
    image: Image.Image
    bleed: int


def decoded(webp: bytes) -> Decoded:
    """Of a stored picture, which was checked when it came in."""
    with Image.open(BytesIO(webp), formats=["WEBP"]) as file:
        image = file.copy()  # the file would keep its decoder, which is twice as large again
    return Decoded(image, 0 if is_exact(webp, image.size) else _BLEED)


def masked(picture: Decoded, cutout: Cutout) -> bytes:
    """A WebP at the picture's own scale. The fog is taken out before anything is encoded."""
    image = picture.image
    scale = image.width / cutout.floor_size[0], image.height / cutout.floor_size[1]
    left, top, right, bottom = (round(n * scale[i % 2]) for i, n in enumerate(cutout.box))
    left, top = min(left, image.width - 1), min(top, image.height - 1)
    box = left, top, max(right, left + 1), max(bottom, top + 1)
    area = _shown(cutout, (picture.bleed + _ROUNDING) / min(scale))
    mask = _drawn(area, scale, box)
    tile = Image.new("RGBA", mask.size)
    tile.paste(image.crop(box), mask=mask)
    webp, is_plain = BytesIO(), tile.getcolors(_FEW_COLOURS) is not None
    tile.save(webp, "WEBP", lossless=is_plain, quality=85, method=2, exact=True)
    return webp.getvalue()


def _shown(cutout: Cutout, margin: float) -> BaseGeometry:
    """The known floor and its rim, less the margin into which hidden colours may have spread.

    A coarse picture's margin is wider than the rim. It then takes up to a rim of known floor too.
    """
    rim, known = cutout.rim, cutout.known()
    if margin <= rim:
        return known.buffer(rim - margin)
    floor = shapely.box(0, 0, *cutout.floor_size)
    hidden = floor.intersection(shapely.box(*cutout.box).buffer(rim)).difference(known)
    return known.difference(hidden.buffer(min(margin - rim, rim)))


def _drawn(area: BaseGeometry, scale: tuple[float, float], box: PixelBox) -> Image.Image:
    from PIL import ImageDraw  # it brings in the libraries for fonts

    mask = Image.new("1", (box[2] - box[0], box[3] - box[1]))
    pen = ImageDraw.Draw(mask)
    in_pixels = shapely.transform(area, lambda points: points * scale - box[:2])
    shapes = [one for one in shapely.get_parts(in_pixels) if one.area]
    # Largest first, since one may lie in another's hole.
    for shape in sorted(shapes, key=lambda one: -shapely.Polygon(one.exterior).area):
        pen.polygon(list(shape.exterior.coords), fill=1)
        for hole in shape.interiors:
            pen.polygon(list(hole.coords), fill=0)
    return mask
