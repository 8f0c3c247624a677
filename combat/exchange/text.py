"""From an uploaded file's bytes to its text, however an editor or a spreadsheet saved it."""

import codecs
import json
import re

from combat.rules.refusal import Malformed

MB = 1_000_000
# Old "CSV" from Excel is in the first on Windows, and in the second on a Mac.
_LEGACY = ("cp1252", "mac_roman")
_LIKELY = re.compile(r"(?<=\w)[’ß-ÿœ]|[ß-ÿÀ-Ý](?=[a-z])|(?<=\s)[–—“](?=[\s\w])")


class TooLarge(Malformed):
    def __init__(self, what: str, largest: int) -> None:
        super().__init__(f"That is too large: {what} can be at most {largest / MB:g} MB.", "file")


def unicode_text(raw: bytes) -> str:
    """UTF-8, -16 or -32, with or without a byte-order mark. Raises UnicodeDecodeError."""
    encoding = json.detect_encoding(raw)  # it goes by the mark and by zero bytes, not by JSON
    return codecs.decode(raw, encoding).lstrip("\ufeff")


def legacy_text(raw: bytes) -> str:
    """The Western European reading in which more of the accents fall inside words."""
    readings = (raw.decode(encoding, errors="replace") for encoding in _LEGACY)
    return max(readings, key=lambda text: len(_LIKELY.findall(text)) - text.count("\ufffd"))
