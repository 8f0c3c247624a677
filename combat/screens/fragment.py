"""What screens are made of: small frozen values, each drawn by one template."""

import threading
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import ClassVar

from cachetools import FIFOCache
from markupsafe import Markup

from combat.rules.value import Value
from combat.screens.templating import render

_CACHED_CHARACTERS = 1_000_000
_drawn: FIFOCache["Partial", Markup] = FIFOCache(_CACHED_CHARACTERS, getsizeof=len)
_drawn_lock = threading.Lock()


class Partial(Value):
    """Its template sees it as `this`, and nothing else. Equal ones are drawn once."""

    template: ClassVar[str]

    def __html__(self) -> Markup:
        try:
            return _drawn[self]
        except KeyError:
            return _draw(self)


class Fragment(Partial):
    """A partial that can be pushed by itself. It is one element, with this `id`.

    Fragments in its fields, alone or in a tuple, are pushed without it when only they change.
    """

    is_svg: ClassVar[bool] = False
    id: str


class Region(Fragment):
    """A place on the page that holds other partials, and is there even when it has none."""

    template = "table/region.html"
    parts: tuple[Partial, ...] = ()


Screen = Mapping[str, Fragment]  # by id


def region(name: str, *parts: Partial | None) -> Region:
    return Region(name, tuple(filter(None, parts)))


def screen_of(fragments: Iterable[Fragment]) -> Screen:
    return {fragment.id: fragment for fragment in fragments}


def _draw(partial: Partial) -> Markup:
    html = render(partial.template, partial)
    with _drawn_lock, suppress(ValueError):  # it may be larger than the whole cache
        _drawn[partial] = html
    return html
