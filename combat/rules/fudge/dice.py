"""A roll of Fudge dice, with all of its working."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from combat.rules.fudge.ladder import Ladder
from combat.rules.words import signed

BASE_DICE = 4


class Die(NamedTuple):
    face: int
    kind: str = "base"
    counts: bool = True


@cache
def base_dice(faces: tuple[int, ...]) -> tuple[Die, ...]:
    return tuple(map(Die, faces))


class Modifier(NamedTuple):
    """An amount of 0 is a plain remark, such as an Advantage that shows in the dice."""

    reason: str
    amount: int = 0

    def __str__(self) -> str:
        return f"{self.reason} {signed(self.amount)}" if self.amount else self.reason


@dataclass(slots=True, unsafe_hash=True)
class Roll:
    """Never altered, but not frozen: that makes it several times slower to build."""

    who: str
    trait: str
    result: int
    dice: tuple[Die, ...]
    level: int | None = None
    modifiers: tuple[Modifier, ...] = ()
    against: int | None = None
    ace: bool = False
    bust: bool = False
    typed: bool = False
    is_amount: bool = False  # its level and result are plain numbers, such as damage

    def veiled(self) -> "Roll":
        """Only the dice and the outcome."""
        result = self.result - (self.level or 0) if self.is_amount else self.result
        return replace(self, level=None, modifiers=(), against=None, result=result)

    def bare(self) -> "Roll":
        """Only the outcome, since its dice would give the level away."""
        return replace(self.veiled(), dice=())

    def working(self, ladder: Ladder) -> str:
        word: Callable[[int], str] = str if self.is_amount else ladder.word
        if not self.dice:
            return f"dice unseen = {word(self.result)}"
        steps = [] if self.level is None else [f"{self.trait} {word(self.level)}".strip()]
        steps += [str(modifier) for modifier in self.modifiers]
        totals: dict[str, int] = {}
        for die in self.dice:
            totals[die.kind] = totals.get(die.kind, 0) + die.face * die.counts
        base = totals.pop("base", 0)
        steps.append(f"{'typed ' * self.typed}dice {signed(base) if base else 0}")
        steps += [f"{kind.replace('_', ' ')} {signed(n)}" for kind, n in totals.items() if n]
        against = "" if self.against is None else f", against {ladder.word(self.against)}"
        return f"{', '.join(steps)} = {word(self.result)}{against}"
