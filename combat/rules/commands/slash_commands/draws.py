"""The command for a typed draw: `/draw 3 # for the pot`."""

import re
from typing import Any

from combat.rules.commands.free_draw import MOST_CARDS, DrawCards
from combat.rules.commands.slash_commands.keyboards import plain
from combat.rules.refusal import Malformed

_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_DRAW = re.compile(
    rf"(?:(?P<count>\d{{1,4}}|a|{'|'.join(_WORDS)})(?=\b|card) *)?(?:cards?\b *)?"
    r"(?P<plain>[, ]*(?:no|without) jokers?\b *)?(?:[.!]?$|# *|(?=(?:for|to) ))",
    re.IGNORECASE,
)


def read_draw(written: str) -> dict[str, Any]:
    found = _DRAW.match(plain(written))
    if found is None:
        raise Malformed("Try /draw, /draw 5 or /draw 5 no jokers, with any label after #.", "text")
    word = (found["count"] or "a").lower()
    count = int(word) if word.isdigit() else _WORDS.index(word) + 1 if word in _WORDS else 1
    if not 1 <= count <= MOST_CARDS:
        raise Malformed(f"Draw 1 to {MOST_CARDS} cards.", "text")
    label = written[found.end() :].strip()
    return {"do": DrawCards.do, "count": count, "jokers": not found["plain"], "label": label}
