"""Text as lines without their markup, whether that is Markdown, a wiki's or a forum's."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from combat.exchange.roster.grid import INVISIBLE
from combat.exchange.roster.stat_blocks.gifts_and_faults import under_gifts

_TAG = re.compile(
    r"</?(?:b|i|u|em|strong|big|small|p|ul|ol|li|h[1-6]|br|pre|nowiki) ?/?>"
    r"|\[/?(?:b|i|u|list|code|quote|center|size|color|font)(?:=[^\]]{0,40})?\]|__(?:NO)?TOC__",
    re.IGNORECASE,
)
_LINK = re.compile(
    r"\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]]{1,200})\]\]|\[([^\[\]]{1,200})\]\(http\S{1,300}\)"
)
_QUOTES = re.compile(r"'{5}|'''|''|`+")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3})(?=[^\s*_])([^*]{0,300}?[^\s*_])\1(?![\w*])")
_BOLD = re.compile(r"(?:\*\*|__|'''|<b>|\[b\]).{1,200}(?:\*\*|__|'''|</b>|\[/b\]):?")
_HEADING = re.compile(r"#{1,6}(?= )|={1,6}|;")
_BULLET = re.compile(r"(?:(?:[-+–—](?![0-9])|[*:#>•·◦‣▪●○■]|\[\*\]|[0-9]{1,2}[.)](?= ))\s*)+")
_RULE = re.compile(r"[-=_*~–—─:|+\s]*|```\w*|\{\|.*|\|\}")


class Line(NamedTuple):
    number: int
    raw: str
    text: str
    is_bullet: bool
    heading: str  # the markup that makes it one, such as "##"
    is_apart: bool  # from the line before, by a blank line or a rule
    heads_both: bool = False  # it said "Gifts & Faults", where `text` says "Gifts"


def lines_of(text: str) -> Iterator[Line]:
    """Those that say something."""
    rows = re.split(r"\r*\n|\r", text)
    if all(row.startswith(">") for row in rows if row.strip()):  # all of it is quoted
        rows = [row[1:] for row in rows]
    is_apart = True
    for number, raw in enumerate(rows, 1):
        line = _line(number, raw, is_apart)
        is_apart = not line.text and raw.strip() != ">"
        if not is_apart:
            yield line


def _line(number: int, raw: str, is_apart: bool) -> Line:
    text = unicodedata.normalize("NFC", INVISIBLE.sub("", raw))
    text = re.sub(r"[^\S\t]+", " ", text).strip()
    if _RULE.fullmatch(text):
        return Line(number, raw, "", False, "", is_apart)
    heading = "bold" if _BOLD.fullmatch(text) else ""
    if marks := _HEADING.match(text):
        heading, text = marks[0], text.strip(marks[0][0])
    is_item = text.startswith("<li>")
    text = _LINK.sub(r"\1\2", _TAG.sub("", text))
    text = _EMPHASIS.sub(r"\2", _QUOTES.sub("", text)).strip()
    if text.startswith("|"):  # a row of a table
        text = "\t".join(filter(None, map(str.strip, text.split("|"))))
    bullet = _BULLET.match(text)
    text = text[bullet.end() :] if bullet else text
    plain = under_gifts(text)
    return Line(number, raw, plain, bool(bullet) or is_item, heading, is_apart, plain != text)


def masked(text: str) -> str:
    """With whatever is in brackets or quotation marks blotted out, so that it parts nothing."""
    plain = re.sub(r'"[^"]*"|“[^“”]*”', lambda match: "_" * len(match[0]), text)
    opened: list[int] = []
    spans: list[tuple[int, int]] = []
    for mark in re.finditer(r"[()\[\]]", plain):
        if mark[0] in "([":
            opened.append(mark.start())
        elif opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, mark.end()))
    letters = list(plain)
    for start, end in spans:
        letters[start:end] = "_" * (end - start)
    return "".join(letters)


def parted(text: str, marks: str) -> list[str]:
    """At each match of a pattern, outside brackets."""
    cuts = [(0, 0), *(mark.span() for mark in re.finditer(marks, masked(text))), (len(text), 0)]
    parts = (text[one[1] : other[0]].strip() for one, other in pairwise(cuts))
    return [part for part in parts if part]
