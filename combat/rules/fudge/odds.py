"""Exact chances, as fractions."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import NamedTuple, TypeVar

from combat.rules.fudge.track import Track

From = TypeVar("From", bound=Hashable)
To = TypeVar("To", bound=Hashable)
Spread = Mapping[int, Fraction]


class Fall(NamedTuple):
    """How a roll came out, without its working."""

    result: int
    ace: bool = False
    bust: bool = False


class Band(NamedTuple):
    """One stretch of an odds bar. `key` is `miss`, `none`, `dead` or a wound level."""

    key: str
    label: str
    chance: Fraction
    grade: int = 0  # of a wound level


def bands_of(
    track: Track, labels: Mapping[str, str], chances: Mapping[str, Fraction]
) -> tuple[Band, ...]:
    """In the order of the labels, leaving out what cannot happen."""
    possible = (key for key in labels if chances.get(key))
    return tuple(Band(key, labels[key], chances[key], track.grade(key)) for key in possible)


@dataclass(frozen=True)
class Odds:
    title: str
    chance: Fraction
    of: str = "to succeed"
    bands: tuple[Band, ...] = ()
    who: str = ""  # of a power: the id of the one caught whom these are about
    also: tuple[Band, ...] = ()  # what can happen beside the bands, each with its own chance
    note: str = ""  # what the figures take for granted
    is_astray: bool = False  # only a scatter or a bust would catch them


def tally(chances: Iterable[tuple[To, Fraction]]) -> dict[To, Fraction]:
    total: dict[To, Fraction] = defaultdict(Fraction)
    for outcome, chance in chances:
        total[outcome] += chance
    return dict(total)


def regroup(spread: Mapping[From, Fraction], into: Callable[[From], To]) -> dict[To, Fraction]:
    return tally((into(outcome), chance) for outcome, chance in spread.items())


def chance_that(spread: Mapping[From, Fraction], holds: Callable[[From], bool]) -> Fraction:
    return sum((chance for outcome, chance in spread.items() if holds(outcome)), Fraction())


def plus(first: Spread, second: Spread) -> dict[int, Fraction]:
    return tally((a + b, p * q) for a, p in first.items() for b, q in second.items())


@cache
def dice(count: int, faces: tuple[int, ...] = (-1, 0, 1)) -> Spread:
    """The total of `count` dice, each worth one of `faces`."""
    if count == 0:
        return {0: Fraction(1)}
    return plus(dice(count - 1, faces), tally((face, Fraction(1, len(faces))) for face in faces))


def percent(chance: Fraction) -> str:
    """Rounded, but never to a certainty that it is not."""
    rounded = round(chance * 100)
    if rounded == 0 and chance > 0:
        return "<1%"
    return ">99%" if rounded == 100 and chance < 1 else f"{rounded}%"
