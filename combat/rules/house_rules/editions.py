"""A game in as many editions as there are campaigns with settings of their own."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from combat.rules.engine.fields import Input, read
from combat.rules.house_rules.renames import RuleRenames
from combat.rules.house_rules.starting_sets import StartingSet
from combat.rules.refusal import Malformed
from combat.rules.words import listed, quoted

if TYPE_CHECKING:
    from combat.rules.engine.game import AnyGame


@dataclass(frozen=True)
class HouseRules:
    """The game's campaign state keeps the settings in a field called `rules`."""

    settings: Input  # those that this edition was made from
    edition: Callable[[Any], "AnyGame"]  # for equal settings, one with the very same types
    starting_sets: tuple[StartingSet, ...] = ()
    started_from: str = ""  # the key of one of those
    renames: RuleRenames = field(default_factory=RuleRenames)  # since then

    @property
    def starting_set(self) -> StartingSet | None:
        return next((one for one in self.starting_sets if one.key == self.started_from), None)

    @property
    def shipped(self) -> "AnyGame":
        """With the settings that its ready-made things are written for."""
        return self.starting_from(self.started_from)

    def starting_from(self, key: str) -> "AnyGame":
        """With a starting set's settings, or with no key the default ones. Raises `Malformed`."""
        written = {one.key: one.file["settings"] for one in self.starting_sets}
        if key and key not in written:
            known = listed((one.key for one in self.starting_sets), "or")
            raise Malformed(f"{quoted(key)} is not a starting set. Use {known}.", "starting_set")
        return self.edition_from(written.get(key, {}))

    def edition_from(self, written: object) -> "AnyGame":
        """Raises `Malformed`."""
        return self.edition(read(type(self.settings), written))
