"""A plain roll of four Fudge dice, gathered once, to be thrown or to have its odds worked out."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from combat.rules.engine.play import AnyPlay
from combat.rules.fudge import odds
from combat.rules.fudge.dice import BASE_DICE, Modifier, Roll, base_dice
from combat.rules.fudge.ladder import Ladder


@cache
def chance_of(at_least: int, dice: int = BASE_DICE) -> Fraction:
    return odds.chance_that(odds.dice(dice), lambda total: total >= at_least)


class Pool(NamedTuple):
    who: str
    trait: str
    level: int
    modifiers: tuple[Modifier, ...]
    total: int

    def chance(self, difficulty: int) -> Fraction:
        return chance_of(difficulty - self.total)

    def chance_to_beat(self, other: "Pool") -> Fraction:
        """A tie is no win. Fudge dice are symmetrical, so the other's four just add to ours."""
        return chance_of(other.total - self.total + 1, 2 * BASE_DICE)

    def odds(self, ladder: Ladder, difficulty: int) -> odds.Odds:
        title = f"{self.trait} {ladder.word(self.level)} against {ladder.word(difficulty)}"
        return odds.Odds(title, self.chance(difficulty))

    def throw(self, play: AnyPlay, against: int | None = None) -> Roll:
        faces, typed = play.base_dice(self.who)
        dice, result = base_dice(faces), self.total + sum(faces)
        return Roll(
            self.who, self.trait, result, dice, self.level, self.modifiers, against, typed=typed
        )


def pool_of(who: str, trait: str, level: int, extras: Iterable[Modifier]) -> Pool:
    """Without the modifiers that come to nothing."""
    modifiers, total = [], level
    for extra in extras:
        if extra.amount:
            modifiers.append(extra)
            total += extra.amount
    return Pool(who, trait, level, tuple(modifiers), total)
