"""A page's Markdown as HTML. Typed HTML stays text, and only the page's own pictures load."""

import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from cachetools import LRUCache, cached
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup

from combat.screens.fragment import Partial
from combat.table.journal.fields import LONGEST_TEXT
from combat.table.journal.markup import LINK, PICTURE_SCHEME

_OUTSIDE = ("http://", "https://", "mailto:")
_DEEPEST_HEADING = 6
_CACHED_CHARACTERS = 4_000_000


class PageLink(Partial):
    """Without a dialog, it leads to nothing that its reader knows."""

    template = "table/journal/link.html"
    words: str
    dialog: str = ""
    query: tuple[tuple[str, str], ...] = ()


class PagePicture(Partial):
    template = "table/journal/picture.html"
    page: str
    slug: str  # empty for one that is not the page's own
    description: str


@dataclass(frozen=True)
class Surroundings:
    page: str
    pictures: frozenset[str]
    links: tuple[tuple[tuple[str, str], PageLink], ...]  # by their target and label


def _read_link(state: StateInline, silent: bool) -> bool:
    if not (found := LINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("page_link", "", 0).meta = {"target": found[1], "label": found[2] or ""}
    state.pos = found.end()
    return True


class _Renderer(RendererHTML):
    def page_link(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        target, label = tokens[idx].meta["target"], tokens[idx].meta["label"]
        return str(env["links"].get((target, label), PageLink(label or target)).__html__())

    def image(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        slug = str(tokens[idx].attrs["src"]).removeprefix(PICTURE_SCHEME)
        own = slug if slug in env["in"].pictures else ""
        description = self.renderInlineAsText(tokens[idx].children, options, env)
        return str(PagePicture(env["in"].page, own, description).__html__())


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return url.lower().startswith((*_OUTSIDE, PICTURE_SCHEME))


_PARSER = _Parser("commonmark", {"html": False, "breaks": True}, renderer_cls=_Renderer)
_PARSER.enable(["table", "strikethrough"]).inline.ruler.before("link", "page_link", _read_link)


def _fit_to_the_table(tokens: Iterable[Token]) -> None:
    """The page's title is an h2, a link must not leave the table, and no style may be inline."""
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + 2, _DEEPEST_HEADING)}"
        elif token.type == "link_open":
            token.attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
        elif style := token.attrs.pop("style", None):
            token.attrs["data-align"] = str(style).removeprefix("text-align:")
        _fit_to_the_table(token.children or ())


@cached(LRUCache(_CACHED_CHARACTERS, lambda html: len(html) + LONGEST_TEXT), lock=threading.Lock())
def page_html(text: str, surroundings: Surroundings) -> Markup:
    """It is kept, since an open page is drawn again whenever the table changes."""
    env: dict[str, Any] = {"in": surroundings, "links": dict(surroundings.links)}
    tokens = _PARSER.parse(text, env)
    _fit_to_the_table(tokens)
    return Markup(_PARSER.renderer.render(tokens, _PARSER.options, env))  # noqa: S704  # HTML is off
