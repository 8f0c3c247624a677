"""Pinned notes and the first release's encounter notes, as pages.

The migration has a frozen copy of this, whose ids must stay the same as these.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256

from combat.table.journal import audience, markup

_LONGEST_TITLE = 60


@dataclass(frozen=True, kw_only=True)
class Carried:
    slug: str
    title: str
    folder: str
    readers: str
    is_writable: bool
    words: str
    picture: str  # the id of one of the campaign's, which its page needs a copy of

    def columns(self) -> dict[str, object]:
        parts = (self.words, markup.picture(self.picture) if self.picture else "")
        text = "\n\n".join(filter(None, parts))
        alike = ("slug", "title", "folder", "readers", "is_writable")
        searchable = {"text": text, "search": markup.searchable(self.title, text)}
        return {name: getattr(self, name) for name in alike} | searchable


def _slug(*parts: str) -> str:
    return "_" + sha256("\n".join(parts).encode()).hexdigest()[:16]


def pinned_note(text: str, picture: str) -> Carried:
    """The same note always has the same id, so pinning it again adds no page."""
    title = " ".join(text.partition("\n")[0].split()) or "A picture"
    return Carried(
        slug=_slug("pinned", text, picture),
        title=title if len(title) <= _LONGEST_TITLE else f"{title[:_LONGEST_TITLE].rstrip()}…",
        folder="Pinned notes",
        readers=audience.EVERYONE,
        is_writable=False,
        words=text,
        picture=picture,
    )


def encounter_note(scene: str, name: str, text: str, picture: str, gms: Iterable[str]) -> Carried:
    return Carried(
        slug=_slug("encounter", scene),
        title=name,
        folder="Encounters",
        readers=audience.packed(gms),
        is_writable=True,
        words=text,
        picture=picture,
    )
