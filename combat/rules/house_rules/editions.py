"""A game in as many editions as there are campaigns with settings of their own."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from combat.rules.engine.fields import Input, read

if TYPE_CHECKING:
    from combat.rules.engine.game import AnyGame


@dataclass(frozen=True)
class HouseRules:
    """The game's campaign state keeps the settings in a field called `rules`."""

    settings: Input  # those that this edition was made from
    edition: Callable[[Any], "AnyGame"]  # for equal settings, one with the very same types

    @property
    def shipped(self) -> "AnyGame":
        """With the default settings, which are the ones that ready-made things are written for."""
        return self.edition(type(self.settings)())

    def edition_from(self, written: object) -> "AnyGame":
        """Raises `Malformed`."""
        return self.edition(read(type(self.settings), written))
