"""Finding a name at the start of what was typed, or the name that was nearly typed."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from combat.rules.commands.slash_commands.keyboards import plain
from combat.rules.engine.fields import fold
from combat.rules.engine.lookalikes import visible

_LONGEST_NAME = 70
_MOST_WORDS_IN_A_NEAR_MISS = 6
_SHORTEST_ABBREVIATION = 3
_NEGATIVE = re.compile(r"- ?\d")
QUOTED = re.compile(r'"([^"]+)"')


class Found(NamedTuple):
    names: list[str]  # all that are spelt this way
    end: int


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    return fold(plain(visible(name)))


def word_count(name: str) -> int:
    return len(re.findall(r"[^\s_-]+", name))


def _is_in_word(char: str) -> bool:
    return unicodedata.category(char)[0] in "LMN"


def starts(text: str) -> Iterator[str]:
    """Each start of the text that could be a name, longest first."""
    for end in range(min(len(text), _LONGEST_NAME), 0, -1):
        is_cut = end < len(text) and _is_in_word(text[end])
        if not (is_cut or text[end - 1].isspace() or text[end - 1] == "-"):
            yield text[:end]


def _spells(written: str, name: str) -> bool:
    """Keys ignore spaces and dashes, but "Al an" is not Alan, and "Rank -1" is not Rank 1."""
    has_modifier = _NEGATIVE.search(written) and not _NEGATIVE.search(plain(name))
    return len(written.split()) <= word_count(name) and not has_modifier


def leading(text: str, names: Iterable[str]) -> Found:
    """The longest name that the text starts with."""
    keyed: dict[str, list[str]] = {}
    for name in names:
        keyed.setdefault(key(name), []).append(name)
    for start in starts(text):
        if key(start) and (found := [n for n in keyed.get(key(start), ()) if _spells(start, n)]):
            return Found(found, len(start))
    return Found([], 0)


def near_miss(written: str, names: Iterable[str]) -> str | None:
    """The name that this is a slip of the finger away from."""
    wanted, keyed = key(written), {key(name): name for name in names}
    cutoff = 0.75 if len(wanted) > _SHORTEST_ABBREVIATION else 0.65  # one wrong letter, either way
    return next((keyed[k] for k in get_close_matches(wanted, keyed, 1, cutoff) if k), None)


def near_start(text: str, names: Iterable[str]) -> str | None:
    """The name that the text nearly starts with."""
    among, tried = list(names), list(starts(text))[-_MOST_WORDS_IN_A_NEAR_MISS:]
    return next(filter(None, (near_miss(start, among) for start in tried)), None)


def near_longer(text: str, found: Found, names: Iterable[str]) -> str | None:
    """A longer name that may have been meant: "Ann Le" starts with Ann, but is nearly Ann Lee."""
    stem, rest = key(text[: found.end]), text[found.end :].lstrip(" (")
    if _NEGATIVE.match(rest) or rest.startswith("+"):
        return None
    for name in names:
        own = leading(plain(name), found.names).end
        if own and key(name) != stem and near_start(rest, [name[own:].strip(" ()")]):
            return name
    return None


def overlapping(word: str, names: Iterable[str]) -> str | None:
    """A name that shares its start with this word: Str for Strength, or Gutsy for Guts."""
    wanted = key(word)
    for name in names:
        for part in map(key, (name, *re.findall(r"\w{4,}", name))):
            short, long = sorted((wanted, part), key=len)
            if len(short) >= _SHORTEST_ABBREVIATION and long.startswith(short):
                return name
    return None
