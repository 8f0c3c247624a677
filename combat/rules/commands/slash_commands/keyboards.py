"""Undoing what phones, word processors and other keyboards do to signs."""

import re
import unicodedata

from combat.rules.chance import FACES
from combat.rules.engine.lookalikes import is_invisible
from combat.rules.fudge.dice import BASE_DICE

EM_DASH = "\N{EM DASH}"
_SIGNS = {
    **dict.fromkeys("\u2212\u2796\u02d7\u2043", "-"),
    **dict.fromkeys("\u2795\u02d6", "+"),
    **dict.fromkeys("\u2044\u2215\u29f8", "/"),
    **dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb\u300c\u300d", '"'),
    "\u3002": ".",
    "\u3001": ",",
}
_LONG_DASH = re.compile(r"[\u2013-\u2015]")


def _plain(char: str) -> str:
    simple = unicodedata.normalize("NFKC", char)
    char = simple if len(simple) == 1 else char
    return "-" if unicodedata.category(char) == "Pd" else _SIGNS.get(char, char)


def plain(text: str) -> str:
    """With ASCII for any dash, quote or full-width sign. Each character keeps its index."""
    return "".join(map(_plain, text))


def trimmed(text: str) -> str:
    """Without whatever cannot be seen at its start."""
    return next((text[n:] for n, char in enumerate(text) if not is_invisible(char)), "").lstrip()


def typed_faces(written: str) -> str:
    """Real Fudge dice, as one total or four faces. A phone turns two hyphens into a long dash."""
    written = "".join(written.split())
    doubled = plain(_LONG_DASH.sub("--", written))
    return doubled if len(doubled) == BASE_DICE and set(doubled) <= set(FACES) else plain(written)
