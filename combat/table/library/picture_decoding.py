"""From an uploaded picture to a WebP of its pixels alone, so no upload is ever served as sent."""

import math
import re
import struct
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO

from django.utils.module_loading import import_string
from PIL import ExifTags, Image, WebPImagePlugin  # noqa: F401  # or a save would load all formats
from PIL.ImageFile import ImageFile

from combat.rules.refusal import Malformed
from combat.table.library import picture_metadata

MOST_MEGABYTES = 50
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
MOST_MEGAPIXELS = 150
LONGEST_SIDE = 3000
LARGEST_WEBP = 3_000_000  # bytes, as stored
FIELD = "picture"

# These take more memory for each pixel as they are decoded. Each limit keeps it near 700 MB.
_COSTLY_FORMATS = {"WEBP": ("a WebP", 40), "AVIF": ("an AVIF", 52), "HEIF": ("a HEIC", 52)}
_PROGRESSIVE_JPEG = ("a progressive JPEG", 75)
_LONGEST_SIDE_READ = 65_535  # each row has a cost of its own, whatever its width
_BAND_PIXELS = 2_000_000
_QUALITIES = (80, 50)
# Lossy compression lets floor that is under fog tint the floor beside it, so it is avoided where
# that costs little: always up to this many pixels, and beyond that for plain drawings.
_MOST_EXACT_PIXELS = 900_000
_PLAIN_AS_LOSSY, _PLAIN_AS_LOSSLESS = 300_000, 1_000_000  # bytes
_LOSSLESS = b"VP8L"

# Not `Image.open`, which gives up on a huge picture before its size can be named.
# Each reader is loaded for its first picture, since some take megabytes.
_READERS: dict[bytes, tuple[str, Callable[[bytes], bytes]]] = {
    rb"\x89PNG": ("PIL.PngImagePlugin.PngImageFile", picture_metadata.strip_png),
    rb"\xff\xd8\xff": ("PIL.JpegImagePlugin.JpegImageFile", picture_metadata.strip_jpeg),
    rb"RIFF....WEBP": ("PIL.WebPImagePlugin.WebPImageFile", bytes),
    rb"GIF8[79]a": ("PIL.GifImagePlugin.GifImageFile", bytes),
    rb"....ftyp(.{4}){0,8}?avi[fs]": (
        "PIL.AvifImagePlugin.AvifImageFile",
        picture_metadata.strip_heif,
    ),
    rb"....ftyp(.{4}){0,8}?he[iv][cxms]": (
        "pillow_heif.HeifImageFile",
        picture_metadata.strip_heif,
    ),
}
_DAMAGE = (
    *(OSError, SyntaxError, ValueError, TypeError, EOFError, LookupError, RuntimeError),
    *(ZeroDivisionError, struct.error, Warning, Image.DecompressionBombError),
)
_UPRIGHT = {  # by EXIF orientation
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
# Pillow's own guard, which the GIF reader applies to each frame, would warn from 89 megapixels.
Image.MAX_IMAGE_PIXELS = MOST_MEGAPIXELS * 1_000_000
_one_at_a_time = threading.Lock()  # a decoded picture takes several bytes for each pixel


@dataclass(frozen=True)
class Pixels:
    webp: bytes
    width: int
    height: int


def read_picture(raw: bytes, most_bytes: int = MOST_BYTES) -> Pixels:
    """Upright, without metadata, and within `LONGEST_SIDE` and `LARGEST_WEBP`. It takes seconds."""
    with opened(raw, most_bytes) as image:
        return _encode(_upright(_scaled_down(image), image))


def read_illustration(raw: bytes) -> Pixels:
    """The same for a picture that is no floor, which is always compressed."""
    with opened(raw) as image:
        return _compressed(_upright(_scaled_down(image), image))


def is_exact(webp: bytes, size: tuple[int, int]) -> bool:
    """Whether no stored pixel has been mixed with another.

    Never for a large picture, since how that is stored depends on all of it, the hidden part too.
    """
    is_small = size[0] * size[1] <= _MOST_EXACT_PIXELS and max(size) < LONGEST_SIDE
    return is_small and webp[12:16] == _LOSSLESS


def checked_size(raw: bytes) -> tuple[int, int]:
    """The width and height of a picture that decodes to its end."""
    with opened(raw) as image:
        image.load()
        return image.size


@contextmanager
def opened(raw: bytes, most_bytes: int = MOST_BYTES) -> Iterator[Image.Image]:
    """One picture at a time. Whatever is wrong with it is refused in words."""
    if not raw:
        raise Malformed("That file is empty.", FIELD)
    if len(raw) > most_bytes:
        raise Malformed(f"That file is too large: the most is {most_bytes // 1024**2} MB.", FIELD)
    try:
        with _one_at_a_time, _open(raw) as image:
            _refuse_if_huge(*image.size)
            _refuse_if_costly(image)
            yield image
    except MemoryError:
        reason = "The server has too little memory for that picture. Save it smaller."
        raise Malformed(reason, FIELD) from None
    except _DAMAGE:
        raise Malformed("That picture is damaged or cut short.", FIELD) from None


def _open(raw: bytes) -> ImageFile:
    for start, (name, strip_metadata) in _READERS.items():
        if re.match(start, raw, re.DOTALL):
            reader: type[ImageFile] = import_string(name)
            if reader.format == "GIF":  # it may fill its whole canvas as it opens
                _refuse_if_huge(*struct.unpack("<HH", raw[6:10]))
            try:
                # A PNG may have text after its pixels, which would fail only once they are read.
                return reader(BytesIO(strip_metadata(raw) if reader.format == "PNG" else raw))
            except _DAMAGE:
                return reader(BytesIO(strip_metadata(raw)))
    raise Malformed("That file is not a PNG, JPEG, WebP, AVIF, GIF or HEIC picture.", FIELD)


def _refuse_if_huge(width: int, height: int) -> None:
    size = f"That picture is {width} by {height} pixels"
    if width * height > MOST_MEGAPIXELS * 1_000_000:
        raise Malformed(f"{size}: the most is {MOST_MEGAPIXELS} megapixels.", FIELD)
    if max(width, height) > _LONGEST_SIDE_READ:
        raise Malformed(f"{size}: the most is {_LONGEST_SIDE_READ} a side.", FIELD)


def _refuse_if_costly(image: Image.Image) -> None:
    is_progressive = image.format == "JPEG" and image.info.get("progressive")
    if limit := _PROGRESSIVE_JPEG if is_progressive else _COSTLY_FORMATS.get(image.format or ""):
        kind, megapixels = limit
        if image.width * image.height > megapixels * 1_000_000:
            raise Malformed(
                f"That picture is {image.width} by {image.height} pixels: the most for {kind} is "
                f"{megapixels} megapixels. Save it smaller, or as a PNG or a plain JPEG.",
                FIELD,
            )


def _fitted(size: tuple[int, int], longest: int) -> tuple[int, int]:
    scale = min(1, longest / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _scaled_down(image: Image.Image) -> Image.Image:
    """A band at a time, so that no second copy of a huge picture is ever made."""
    if image.format == "JPEG":  # it can be decoded at a half, a quarter or an eighth
        image.draft(None, _fitted(image.size, LONGEST_SIDE))
    image.load()
    width, height = _fitted(image.size, LONGEST_SIDE)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    scaled = Image.new(mode, (width, height))
    step = image.height / height
    rows = math.ceil(_BAND_PIXELS / image.width / step)
    overlap = math.ceil(2 * step) + 1  # as far as the filter reaches, so the bands show no seams
    for top in range(0, height, rows):
        bottom = min(height, top + rows)
        first = max(0, int(top * step) - overlap)
        band = image.crop((0, first, image.width, min(image.height, int(bottom * step) + overlap)))
        if band.mode == "I;16":  # converted as it is, all but the darkest greys would turn white
            band = band.point(lambda grey: grey / 256)
        box = (0, top * step - first, band.width, min(band.height, bottom * step - first))
        scaled.paste(band.convert(mode).resize((width, bottom - top), box=box), (0, top))
    return scaled


def _upright(scaled: Image.Image, original: Image.Image) -> Image.Image:
    try:
        turn = _UPRIGHT.get(original.getexif().get(ExifTags.Base.Orientation, 1))
    except _DAMAGE:  # EXIF that cannot be read counts as absent
        turn = None
    return scaled if turn is None else scaled.transpose(turn)


def _encode(image: Image.Image) -> Pixels:
    if image.width * image.height <= _MOST_EXACT_PIXELS:
        return _lossless(image, LARGEST_WEBP) or _compressed(image)
    lossy = _compressed(image)
    is_plain = len(lossy.webp) <= _PLAIN_AS_LOSSY
    return (_lossless(image, _PLAIN_AS_LOSSLESS) if is_plain else None) or lossy


def _lossless(image: Image.Image, most_bytes: int) -> Pixels | None:
    webp = BytesIO()
    image.save(webp, "WEBP", lossless=True, quality=25, method=1)
    is_small = webp.tell() <= min(most_bytes, LARGEST_WEBP)
    return Pixels(webp.getvalue(), image.width, image.height) if is_small else None


def _compressed(image: Image.Image) -> Pixels:
    """A picture too grainy to fit loses quality first, and then size."""
    while True:
        for quality in _QUALITIES:
            webp = BytesIO()
            image.save(webp, "WEBP", quality=quality, method=2)
            if webp.tell() <= LARGEST_WEBP:
                return Pixels(webp.getvalue(), image.width, image.height)
        shrink = 0.95 * math.sqrt(LARGEST_WEBP / webp.tell())
        image = image.resize(_fitted(image.size, int(max(image.size) * shrink)))
