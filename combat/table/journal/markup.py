"""The two things that a page adds to Markdown: `[[links]]` and `![pictures](picture:id)`."""

import re

from combat.rules.searching import simplified

LINK = re.compile(r"\[\[([^\[\]|\n]{1,200})(?:\|([^\[\]\n]{1,200}))?\]\]")  # a target and a label
PICTURE_SCHEME = "picture:"
PICTURE = re.compile(rf"(?<=\]\(){PICTURE_SCHEME}([A-Za-z0-9_-]{{1,40}})")


def link(target: str, label: str | None = None) -> str:
    return f"[[{target}|{label}]]" if label else f"[[{target}]]"


def picture(slug: str) -> str:
    return f"![]({PICTURE_SCHEME}{slug})"


def pictures_in(text: str) -> set[str]:
    return set(PICTURE.findall(text))


def searchable(title: str, text: str) -> str:
    """What a link leads to is left out, since that differs from one reader to the next."""
    words = LINK.sub(lambda found: f" {found[2] or ''} ", PICTURE.sub("", text))
    return simplified(f"{title}\n{words}")
