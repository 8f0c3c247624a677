"""The wound track: rows of boxes, where a full row pushes a wound up a level."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from combat.rules.words import listed, quoted

DEAD = "dead"


@dataclass(frozen=True, slots=True)
class Wound:
    level: str
    at: int = 0  # on the game clock
    part: str = ""
    type: str = ""
    treated: bool = False


def wound_label(level: str) -> str:
    """A level is saved as `very_hurt`, and shown as "Very Hurt"."""
    return level.replace("_", " ").title()


@dataclass(frozen=True, eq=False)  # it is in the key of many caches, and so must be quick to hash
class Track:
    levels: tuple[str, ...]  # lightest first
    down_at: str

    @cached_property
    def labels(self) -> Mapping[str, str]:
        return {level: wound_label(level) for level in self.levels}

    def rank(self, level: str) -> int:
        return len(self.levels) if level == DEAD else self.levels.index(level)

    def label(self, level: str) -> str:
        return wound_label(level)

    def level(self, written: str) -> str:
        level = "_".join(written.lower().replace("-", " ").split())
        if level in self.labels or level == DEAD:
            return level
        known = listed(self.labels.values(), "or")
        raise ValueError(f"{quoted(written)} is not a wound level. Use {known}.")

    def counts(self, wounds: Iterable[Wound]) -> dict[str, int]:
        counts = dict.fromkeys(self.levels, 0)
        for wound in wounds:
            counts[wound.level] += 1
        return counts

    def scratches(self, wounds: Iterable[Wound]) -> int:
        """How many are of the lightest level."""
        return sum(wound.level == self.levels[0] for wound in wounds)

    def worst(self, wounds: Iterable[Wound]) -> str | None:
        marked = {wound.level for wound in wounds}
        for level in reversed(self.levels) if marked else ():
            if level in marked:
                return level
        return None

    def is_disabling(self, level: str | None) -> bool:
        return level is not None and self.rank(level) >= self.rank(self.down_at)

    def grade(self, level: str) -> int:
        """How bad it is on a track of any shape, for its colour. It is 0 if it is no level here.

        The lightest is 1, the others that leave one standing 2 or 3, and the rest 4 or 5.
        """
        if level not in self.labels:
            return 0
        rank, down = self.rank(level), self.rank(self.down_at)
        if rank >= down:
            return 4 if rank == down else 5
        return 1 if rank == 0 else 2 if 2 * rank <= down else 3

    def landing(self, level: str, wounds: Iterable[Wound], boxes: Mapping[str, int]) -> str:
        """The first level from `level` upward with a free box; past the last, death."""
        marked = self.counts(wounds)
        upward = self.levels[self.rank(level) :]
        return next((row for row in upward if marked[row] < boxes[row]), DEAD)
