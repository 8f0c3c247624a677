"""A ladder that is written level by level, as in `{"4": "Mythic", "-3": ""}`."""

import re
from collections.abc import Mapping
from typing import Any

from combat.rules.engine.fields import Input, fold, read, tidy
from combat.rules.fudge.ladder import POOR
from combat.rules.plain_fudge.settings.model import GREAT, LOWEST_RUNG, Rung, Settings
from combat.rules.refusal import Malformed
from combat.rules.words import quoted, signed


class _OneRung(Input):
    ladder: Rung


def _level(written: str) -> int:
    if not re.fullmatch(r"[-+]?[0-9]", written) or int(written) < LOWEST_RUNG:
        cause = f"Ladder: {quoted(written)} is not the number of a level, from {LOWEST_RUNG} to 9."
        raise Malformed(cause, "ladder")
    return int(written)


def ladder_by_level(old: Settings, written: Mapping[str, object]) -> dict[str, Any]:
    """The settings `ladder` and `lowest`. A level left out stays, and a blank one goes."""
    words: dict[int, object] = dict(enumerate(old.ladder, old.lowest))
    words |= {_level(level): word for level, word in written.items()}
    filled = {level for level, word in words.items() if tidy(word) not in ("", None)}
    levels, ladder = range(min({POOR, *filled}), max({GREAT, *filled}) + 1), list[str]()
    for level in levels:
        field = f"ladder.{level}"
        if level not in filled:
            why = "there can be no gap"
            if POOR <= level <= GREAT:
                why = f"every ladder goes from {signed(POOR)} to {signed(GREAT)}"
            raise Malformed(f"Level {signed(level)} needs a word, since {why}.", field)
        try:
            word = read(_OneRung, {"ladder": words[level]}).ladder
        except Malformed as refusal:
            raise Malformed(refusal.reason, field) from None
        if fold(word) in map(fold, ladder):
            raise Malformed(f"{quoted(word)} is on the ladder twice.", field)
        ladder.append(word)
    return {"ladder": ladder, "lowest": levels[0]}
