"""Joining two people's changes to one text, so that nothing either typed is lost."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from diff_match_patch import diff_match_patch

from combat.table.journal.markup import LINK

# Compared in pieces, so that a merge never cuts a word or a link in two.
_WORD = re.compile(r"\w+")
_PIECE = re.compile(rf"{LINK.pattern}|{_WORD.pattern}|.", re.DOTALL)
_FIRST_CODE = 0x10000


@dataclass
class _Edits:
    """Both go by the place of a piece in the text that they were made to."""

    removed: set[int]
    added_before: defaultdict[int, str]


def _edits(base: str, changed: str) -> _Edits:
    """What replaces a run is added at its start, so it stays clear of what is added after it."""
    edits, at, kept_until = _Edits(set(), defaultdict(str)), 0, 0
    for kind, run in diff_match_patch().diff_main(base, changed, checklines=False):
        if kind == diff_match_patch.DIFF_INSERT:
            edits.added_before[kept_until] += run
        elif kind == diff_match_patch.DIFF_DELETE:
            edits.removed.update(range(at, at := at + len(run)))
        else:
            at = kept_until = at + len(run)
    return edits


def _in_order(theirs: str, mine: str) -> list[str]:
    """Two additions at one spot. Whoever goes on with a line comes before whoever starts one."""
    both = dict.fromkeys((theirs, mine))
    return sorted(both, key=lambda text: (text.startswith("\n"), not text[-1:].isspace()))


def _joined(parts: Iterable[str]) -> str:
    """Words that only the merge has brought together get a space between them."""
    text: list[str] = []
    for part in filter(None, parts):
        is_touching = text and _WORD.fullmatch(text[-1][-1] + part[0])
        text.append(f" {part}" if is_touching else part)
    return "".join(text)


def merged(base: str, theirs: str, mine: str) -> str:
    """What either removed goes, and what either added stays."""
    if theirs in (base, mine) or mine == base:
        return theirs if mine == base else mine
    codes: dict[str, str] = {}  # the library compares characters, so each piece becomes one

    def coded(text: str) -> str:
        pieces = (found[0] for found in _PIECE.finditer(text))
        return "".join(codes.setdefault(piece, chr(_FIRST_CODE + len(codes))) for piece in pieces)

    start = coded(base)
    first, second = _edits(start, coded(theirs)), _edits(start, coded(mine))
    pieces = {ord(code): piece for piece, code in codes.items()}
    removed, parts = first.removed | second.removed, []
    for at in range(len(start) + 1):
        parts += _in_order(*(one.added_before[at].translate(pieces) for one in (first, second)))
        if at not in removed:
            parts.append(start[at : at + 1].translate(pieces))
    return _joined(parts)
