"""Shrinking a WebP that is too large for Pillow, as Dungeondraft's are at its usual settings.

Pillow takes 16 bytes for each of a WebP's pixels. The libwebp that it ships takes 4 to 8 if it is
called directly, which can be done wherever it is a library of its own: not on Windows.
"""

import ctypes
from ctypes import byref, c_int, c_size_t
from io import BytesIO

from PIL import Image, _webp

from combat.table.library.picture_decoding import LONGEST_SIDE

LEAST_PIXELS = 40_000_000
MOST_PIXELS = 100_000_000
_libwebp = ctypes.CDLL(_webp.__file__)
IS_AVAILABLE = hasattr(_libwebp, "WebPDecodeRGBAInto")


def shrunk_if_large(raw: bytes) -> bytes:
    """A smaller PNG, or else `raw`, which is then read or refused like any picture."""
    if not (IS_AVAILABLE and raw.startswith(b"RIFF")):
        return raw
    across, down = c_int(), c_int()
    is_webp = _libwebp.WebPGetInfo(raw, c_size_t(len(raw)), byref(across), byref(down))
    width, height = across.value, down.value
    if not (is_webp and LEAST_PIXELS < width * height <= MOST_PIXELS):
        return raw
    pixels = ctypes.create_string_buffer(4 * width * height)
    decode = _libwebp.WebPDecodeRGBAInto
    decode.restype = ctypes.c_void_p
    if not decode(raw, c_size_t(len(raw)), pixels, c_size_t(len(pixels)), c_int(4 * width)):
        return raw
    # As four plain channels, since Pillow would copy all of it to weigh them by the alpha.
    whole = Image.frombuffer("RGBX", (width, height), pixels, "raw", "RGBX", 0, 1)  # type: ignore[arg-type]
    small = whole.reduce(max(1, max(width, height) // LONGEST_SIDE))
    del whole, pixels
    png = BytesIO()
    Image.frombytes("RGBA", small.size, small.tobytes()).save(png, "PNG", compress_level=0)
    return png.getvalue()
