"""The journal pages that the first release's notes become, as the columns of migration 0006."""

import re
import unicodedata
from collections.abc import Iterable
from hashlib import sha256

_LONGEST_TITLE = 60
_LINK = re.compile(r"\[\[[^\[\]|\n]{1,200}(?:\|([^\[\]\n]{1,200}))?\]\]")
_PICTURE = re.compile(r"(?<=\]\()picture:[A-Za-z0-9_-]{1,40}")
_PLAIN = str.maketrans(dict(zip("’−øłđħı", "'-oldhi", strict=True)) | {"æ": "ae", "œ": "oe"})


def pinned(words: str, picture: str) -> dict[str, object]:
    title = " ".join(words.partition("\n")[0].split()) or "A picture"
    title = title if len(title) <= _LONGEST_TITLE else f"{title[:_LONGEST_TITLE].rstrip()}…"
    page = _page(f"pinned\n{words}\n{picture}", title, words, picture)
    return page | {"folder": "Pinned notes", "readers": "*", "is_writable": False}


def of_encounter(
    scene: str, name: str, words: str, picture: str, gms: Iterable[str]
) -> dict[str, object]:
    page, readers = _page(f"encounter\n{scene}", name, words, picture), " ".join(sorted(gms))
    return page | {"folder": "Encounters", "readers": f" {readers} ", "is_writable": True}


def _page(source: str, title: str, words: str, picture: str) -> dict[str, object]:
    text = "\n\n".join(filter(None, (words, picture and f"![](picture:{picture})")))
    slug = "_" + sha256(source.encode()).hexdigest()[:16]
    return {"slug": slug, "title": title, "text": text, "search": _searchable(title, text)}


def _searchable(title: str, text: str) -> str:
    words = _LINK.sub(lambda link: f" {link[1] or ''} ", _PICTURE.sub("", text))
    letters = unicodedata.normalize("NFKD", f"{title}\n{words}").casefold()
    return "".join(one for one in letters if not unicodedata.combining(one)).translate(_PLAIN)
