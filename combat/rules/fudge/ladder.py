"""Levels as words."""

import re
from dataclasses import dataclass
from functools import cached_property

from combat.rules.words import listed, quoted, signed

GOOD = 1
FAIR = 0
POOR = -2
_WRITTEN = re.compile(r"(?P<word>[^\d()+]*?) ?(?:\(?(?P<number>[+-]?[0-9]{1,2})(?:\.0+)?\)?)?")


@dataclass(frozen=True)
class Ladder:
    lowest: int
    words: tuple[str, ...]

    @property
    def highest(self) -> int:
        return self.lowest + len(self.words) - 1

    @cached_property
    def _rungs(self) -> dict[str, int]:
        return {word.lower(): level for level, word in enumerate(self.words, self.lowest)}

    def word(self, level: int) -> str:
        """Past either end a level keeps its distance: "Abysmal −2"."""
        if 0 <= (step := level - self.lowest) < len(self.words):
            return self.words[step]
        end = self.lowest if step < 0 else self.highest
        return f"{self.word(end)} {signed(level - end)}"

    @property
    def untrained(self) -> str:
        """The word for a skill that is not on a sheet."""
        return self.word(POOR)

    def spelt(self, written: object) -> str:
        """The word for a level, however it was written."""
        return self.word(self.level(written))

    def between(self, lowest: int, highest: int) -> tuple[str, ...]:
        return tuple(self.word(level) for level in range(lowest, highest + 1))

    def level(self, written: object) -> int:
        """Read a level as people write it: "Great", "great", "+2", 2 or "Great (+2)"."""
        rungs = self._rungs
        if isinstance(written, str) and (plain := rungs.get(written[:60].lower())) is not None:
            return plain
        text = " ".join(str(written)[:60].replace("−", "-").replace("_", " ").lower().split())
        match = _WRITTEN.fullmatch(text)
        if match:
            readings = {int(match["number"])} if match["number"] else set()
            if match["word"]:
                readings.add(rungs.get(match["word"], self.highest + 1))
            if len(readings) == 1 and (level := readings.pop()) in rungs.values():
                return level
        raise ValueError(f"{quoted(written)} is not a level. Use {listed(self.words, 'or')}.")
