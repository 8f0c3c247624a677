"""Everything that goes into a roll, gathered once, to be thrown or to have its odds worked out."""

from collections.abc import Collection
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from combat.rules.engine.viewer import is_sheet_known
from combat.rules.fudge import odds
from combat.rules.fudge.dice import BASE_DICE, Modifier, Roll, base_dice
from combat.rules.powers.modifiers import extra_armour, roll_terms
from combat.rules.toys.characters.body_parts import penalty
from combat.rules.toys.ruleset import LADDER
from combat.rules.toys.state import Combatant, Play

# Those that are added to their owner's skill. A repair adds the Repairability of its target.
_OWN_ATTRIBUTES = ("Dexterity", "Mobility")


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

    def odds(self, difficulty: int) -> odds.Odds:
        title = f"{self.trait} {LADDER.word(self.level)} against {LADDER.word(difficulty)}"
        return odds.Odds(title, self.chance(difficulty))

    def throw(self, play: Play, against: int | None = None) -> Roll:
        faces, typed = play.base_dice(self.who)
        dice, result = base_dice(faces), self.total + sum(faces)
        return Roll(
            self.who, self.trait, result, dice, self.level, self.modifiers, against, typed=typed
        )


def _wound_modifiers(one: Combatant, parts: Collection[str]) -> list[Modifier]:
    hurt = [wound.part for wound in one.wounds if wound.part in parts]
    if not hurt:
        return []
    if not is_sheet_known(one):  # everyone sees a foe's rolls, but not where it is hurt
        return [Modifier("wounds", penalty(len(hurt)))]
    return [Modifier(f"wounded {part}", penalty(hurt.count(part))) for part in dict.fromkeys(hurt)]


def attribute(one: Combatant, name: str) -> Modifier:
    return Modifier(name, one.sheet.attributes[name])


def gather(one: Combatant, trait: str, parts: Collection[str], *extras: Modifier) -> Pool:
    """The roll that this toy would make now, using these parts."""
    trait, level = one.sheet.trait(trait)
    if parts and one.wounds:
        extras += tuple(_wound_modifiers(one, parts))
    if trait == "Durability":
        extras += (Modifier("armour", extra_armour(one)),)
    added = (reason for reason, _ in extras if reason in _OWN_ATTRIBUTES)
    extras += roll_terms(one, trait, *added).modifiers
    modifiers, total = [], level
    for extra in extras:
        if extra.amount:
            modifiers.append(extra)
            total += extra.amount
    return Pool(one.id, trait, level, tuple(modifiers), total)
