"""What a group settles on before it plays Fudge: the ladder, the traits and the wound track."""

from dataclasses import dataclass

from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.track import Track
from combat.rules.refusal import Malformed


@dataclass(frozen=True, kw_only=True)
class Ruleset:
    ladder: Ladder
    attributes: tuple[str, ...]
    attribute_range: tuple[int, int]
    skills: tuple[str, ...] = ()  # offered while typing; any other is allowed
    roles: tuple[str, ...] = ()  # where a campaign chooses: the attribute for each job, or ""
    track: Track
    round_seconds: int

    def level(self, written: object, field: str) -> int:
        """Read a level of the ladder, or refuse the field that holds it."""
        try:
            return self.ladder.level(written)
        except ValueError as error:
            raise Malformed(str(error), field) from None

    def wound_level(self, written: str, field: str = "level") -> str:
        try:
            return self.track.level(written)
        except ValueError as error:
            raise Malformed(str(error), field) from None
