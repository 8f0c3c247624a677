"""Taking metadata out of a picture's bytes, since a decoder refuses a whole file for its sake."""

import re
import zlib

_PNG_METADATA = {b"tEXt", b"zTXt", b"iTXt", b"iCCP", b"eXIf"}
_JPEG_METADATA = {0xE1, 0xE2, 0xED}  # the markers of EXIF and XMP, colour profiles, and Photoshop's
_JPEG_SCAN = 0xDA
# An item's entry, up to its type. The ids in it are of 16 bits in version 2, and 32 in version 3.
_HEIF_METADATA = re.compile(rb"(infe(?:\x02.{7}|\x03.{9}))(?:Exif|mime)", re.DOTALL)


def strip_png(raw: bytes) -> bytes:
    """EXIF with a sound checksum stays, since it says which way is up."""
    whole = memoryview(raw)  # a map may be 100 MB, so it is copied once at the most
    kept: list[memoryview] = []
    start, at = 0, 8
    while at < len(raw):
        end = at + 12 + int.from_bytes(raw[at : at + 4])
        chunk = whole[at:end]
        kind = bytes(chunk[4:8])
        is_sound_exif = kind == b"eXIf" and zlib.crc32(chunk[4:-4]) == int.from_bytes(chunk[-4:])
        if kind in _PNG_METADATA and not is_sound_exif:
            kept.append(whole[start:at])
            start = end
        at = end
        if not kind.isalpha() or kind == b"IEND":
            break
    return b"".join([*kept, whole[start:at]]) if kept else raw[:at]


def strip_jpeg(raw: bytes) -> bytes:
    kept, at = bytearray(raw[:2]), 2
    while at + 4 <= len(raw) and raw[at] == 0xFF and raw[at + 1] != _JPEG_SCAN:
        end = at + 2 + int.from_bytes(raw[at + 2 : at + 4])
        if raw[at + 1] not in _JPEG_METADATA:
            kept += raw[at:end]
        at = end
    return bytes(kept) + raw[at:]


def strip_heif(raw: bytes) -> bytes:
    """For AVIF and HEIC. Their parts are found by offset, so each is renamed and not removed."""
    return _HEIF_METADATA.sub(rb"\1skip", raw)
