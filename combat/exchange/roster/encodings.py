"""The encodings that a GM can name for a spreadsheet that is not Unicode."""

from combat.rules.refusal import Malformed

ENCODINGS = {
    "cp1252": "Western European (Windows-1252)",
    "mac_roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European (Windows-1250)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1251": "Cyrillic (Windows-1251)",
    "mac_cyrillic": "Cyrillic (Mac)",
    "cp866": "Cyrillic (DOS)",
    "koi8_u": "Cyrillic (KOI8)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows-949)",
    "gb18030": "Simplified Chinese (GBK)",
    "cp950": "Traditional Chinese (Big5)",
}


def decoded(raw: bytes, encoding: str) -> str:
    if encoding not in ENCODINGS:
        raise Malformed("Pick an encoding from the list.", "encoding")
    try:
        return raw.decode(encoding)
    except UnicodeDecodeError as error:
        line = len(raw[: error.start + 1].splitlines())
        reason = f"Line {line} is not {ENCODINGS[encoding]}. Pick another encoding."
        raise Malformed(reason, "encoding") from None
