"""Checking a file's pictures, without wearing them down by compressing them again."""

import base64

from combat.rules.refusal import Malformed
from combat.table.library.picture_decoding import LONGEST_SIDE, Pixels, checked_size, read_picture

_PIXEL_CHUNKS = ([b"VP8 "], [b"VP8L"], [b"VP8X", b"ALPH", b"VP8 "])


def read_embedded(text: str) -> Pixels:
    """It is decoded as any upload is. Its own bytes are kept if they hold nothing but pixels."""
    try:
        raw = base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise Malformed("it is not Base64") from None
    if _chunks(raw) in _PIXEL_CHUNKS and max(size := checked_size(raw)) <= LONGEST_SIDE:
        return Pixels(raw, *size)
    return read_picture(raw)


def _chunks(raw: bytes) -> list[bytes]:
    """The first few parts of a WebP file, or none if they do not account for all of it."""
    names: list[bytes] = []
    at = 12
    while raw.startswith(b"RIFF") and at < len(raw) and len(names) < 4:
        size = int.from_bytes(raw[at + 4 : at + 8], "little")
        names.append(raw[at : at + 4])
        at += 8 + size + size % 2
    return names if at == len(raw) else []
