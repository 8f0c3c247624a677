"""Everything that goes into a roll, gathered once, to be thrown or to have its odds worked out."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from combat.rules.core.checks import condition_modifiers
from combat.rules.fudge import odds
from combat.rules.fudge.dice import BASE_DICE, Die, Modifier, Roll
from combat.rules.toys.levels import LADDER
from combat.rules.toys.parts import hurt_parts, penalty
from combat.rules.toys.state import Combatant, Play


@cache
def chance_of(at_least: int, dice: int = BASE_DICE) -> Fraction:
    return odds.chance_that(odds.dice(dice), lambda total: total >= at_least)


@dataclass(frozen=True, slots=True)
class Pool:
    who: str
    trait: str
    level: int
    modifiers: tuple[Modifier, ...] = ()

    @property
    def total(self) -> int:
        return self.level + sum(modifier.amount for modifier in self.modifiers)

    def chance(self, difficulty: int) -> Fraction:
        return chance_of(difficulty - self.total)

    def chance_to_beat(self, other: "Pool") -> Fraction:
        """A tie is no win. Fudge dice are symmetrical, so the other's four just add to ours."""
        return chance_of(other.total - self.total + 1, 2 * BASE_DICE)

    def odds(self, difficulty: int) -> odds.Odds:
        title = f"{self.trait} {LADDER.word(self.level)} against {LADDER.word(difficulty)}"
        return odds.Odds(title, self.chance(difficulty))

    def throw(self, play: Play, against: int | None = None) -> Roll:
        faces, typed = play.base_dice(self.who)
        dice, result = tuple(map(Die, faces)), self.total + sum(faces)
        return Roll(
            self.who, self.trait, result, dice, self.level, self.modifiers, against, typed=typed
        )


def _wound_modifiers(one: Combatant, parts: Collection[str]) -> list[Modifier]:
    hurt = {part: count for part, count in hurt_parts(one).items() if part in parts}
    if not one.is_hero:  # everyone sees a foe's rolls, but not where it is hurt
        return [Modifier("wounds", penalty(sum(hurt.values())))]
    return [Modifier(f"wounded {part}", penalty(count)) for part, count in hurt.items()]


def attribute(one: Combatant, name: str) -> Modifier:
    return Modifier(name, one.sheet.level(name))


def gather(one: Combatant, trait: str, parts: Collection[str], *extras: Modifier) -> Pool:
    """The roll that this toy would make now, using these parts."""
    trait, level = one.sheet.trait(trait)
    if parts and one.wounds:
        extras += tuple(_wound_modifiers(one, parts))
    if one.conditions:
        extras += tuple(condition_modifiers(one))
    return Pool(one.id, trait, level, tuple([each for each in extras if each.amount]))
