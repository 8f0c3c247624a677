"""What screens are made of: small frozen values, each drawn by one template."""

import threading
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import ClassVar

from cachetools import FIFOCache
from markupsafe import Markup

from combat.screens.templating import render

_CACHED_CHARACTERS = 4_000_000
_drawn: FIFOCache[tuple[type, int], tuple["Partial", Markup]] = FIFOCache(
    _CACHED_CHARACTERS, getsizeof=lambda found: len(found[1])
)
_drawn_lock = threading.Lock()


@dataclass(frozen=True)
class Partial:
    """Its template sees it as `this`, and nothing else. Equal ones are drawn once."""

    __slots__ = ("_html",)  # so that it is no field, and one that is used again is not hashed again
    template: ClassVar[str]

    def __html__(self) -> Markup:
        html: Markup | None = getattr(self, "_html", None)
        if html is None:
            object.__setattr__(self, "_html", html := _draw(self))
        return html


@dataclass(frozen=True)
class Fragment(Partial):
    """A partial that can be pushed by itself. It is one element, with this `id`.

    Fragments in its fields, alone or in a tuple, are pushed without it when only they change.
    """

    is_svg: ClassVar[bool] = False
    id: str


@dataclass(frozen=True)
class Region(Fragment):
    """A place on the page that holds other partials, and is there even when it has none."""

    template = "table/region.html"
    parts: tuple[Partial, ...] = ()


Screen = Mapping[str, Fragment]  # by id


def region(name: str, *parts: Partial | None) -> Region:
    kept = tuple(filter(None, parts))
    return Region(name, kept) if kept else _empty_region(name)


@cache
def _empty_region(name: str) -> Region:
    return Region(name)


def screen_of(fragments: Iterable[Fragment]) -> Screen:
    return {fragment.id: fragment for fragment in fragments}


def _draw(partial: Partial) -> Markup:
    """It is found by its hash: as a key, all that it holds would be hashed ten times over."""
    key = type(partial), hash(partial)
    with _drawn_lock:
        found = _drawn.get(key)
    if found and found[0] == partial:
        return found[1]
    html = render(partial.template, partial)
    with _drawn_lock, suppress(ValueError):  # it may be larger than the whole cache
        _drawn[key] = partial, html
    return html
