"""The rolls that a character made lately, which one tap makes again."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class RecentRoll:
    """Against a `difficulty`, or else `against` a trait of others."""

    trait: str
    difficulty: str = ""
    against: str = ""
    targets: tuple[str, ...] = ()  # ids, of some who may since have left
    everyone: bool = False
    # Its track, an opposed roll's modifier, and whatever its game adds, such as Advantages.
    options: Mapping[str, int | str | tuple[str, ...]] = field(default_factory=dict)
    is_listed: bool = True  # on the sheet, so that a trait that is renamed is not rolled as Poor
    by_gm: bool = False  # the GM's may name foes whom the player does not know of
    number: int = 0  # higher for a later one, across the table
    fought_at: int | None = None  # the clock, if it was made in a fight

    @property
    def terms(self) -> dict[str, object]:
        """Its command's arguments, but for `who`."""
        own: dict[str, object] = {**self.options, "trait": self.trait}
        if not self.against:
            return own | {"difficulty": self.difficulty}
        return own | {"against": self.against, "targets": self.targets, "everyone": self.everyone}
