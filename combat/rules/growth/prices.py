"""A game's price list."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from combat.rules.engine.sheet import Sheet
from combat.rules.words import counted


@dataclass(frozen=True)
class Extra:
    """Something other than a level. Its buyer names it, and so the GM has to approve it."""

    key: str
    label: str  # such as "small gift"
    price: int
    field: str  # the sheet's list that it joins
    row: Callable[[str], object] = str  # what is put there, given its name


@dataclass(frozen=True, kw_only=True)
class PriceList:
    """The prices of levels are by the level reached. One that is not listed is not sold."""

    field: str  # of the sheet, which holds the points
    point: str  # what one is called
    attributes: Mapping[int, int]
    skills: Mapping[int, int]  # and whatever else is in the sheet's `trait_lists`
    trait_kinds: Mapping[str, str]  # for each of those lists, what one of its rows is called
    approved_levels: tuple[int, ...] = ()  # those that need the GM's approval
    extras: tuple[Extra, ...] = ()

    def points_on(self, sheet: Sheet) -> int:
        return int(getattr(sheet, self.field))

    def in_words(self, points: int) -> str:
        return counted(points, self.point)
