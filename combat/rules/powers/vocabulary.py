"""Checking a power against one game, and spelling its levels as that game does."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from combat.rules.engine.fields import Input
from combat.rules.fudge.ruleset import Ruleset
from combat.rules.fudge.track import DEAD
from combat.rules.powers.faults import fault, within
from combat.rules.powers.model import ConditionTerms, Effect, Part, Power

Reader = Callable[[str], str]  # gives the usual spelling, or raises ValueError
Terms = TypeVar("Terms", bound=ConditionTerms)
Thing = TypeVar("Thing", bound=Input)


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    """What a game's powers can speak of. Whatever has no reader is refused."""

    damage: Reader | None = None
    counts_damage: bool = False  # as a number, and not as a level
    damage_type: Reader | None = None  # given "", it names the usual one
    wind: Reader | None = None
    has_advantages: bool = False
    has_luck: bool = False
    attacks: str = ""  # the sheet's list of what a power can ride on
    damage_types: tuple[str, ...] = ()  # to choose from, the usual one first
    armour: str = "armour"  # what a condition's `armour` is added to
    hexes: str = ""  # the sheet's list of other things that have an aim and effects
    hands: tuple[str, ...] = ()  # that their effects can need, worst first


def _respelt(thing: Thing, **readers: Callable[[Any], Any] | None) -> Thing:
    """With each of these fields that is filled in put through its reader."""
    changes = {}
    for field, read in readers.items():
        if written := getattr(thing, field):
            if read is None:
                raise fault("this game has none.", field)
            with within(field):
                changes[field] = read(written)
    return thing.model_copy(update=changes)


def _no_hand(_written: str) -> str:
    raise ValueError("only a hex's own effects can need a poker hand.")


@dataclass(frozen=True)
class Checker:
    """Each method returns what it is given, respelt, or raises a `fault`."""

    ruleset: Ruleset
    vocabulary: Vocabulary

    def power(self, power: Power) -> Power:
        wind, luck = self.vocabulary.wind, bool if self.vocabulary.has_luck else None
        return _respelt(power, wind=wind, luck=luck, roll=self._roll, effects=self.effects)

    def effects(self, effects: Sequence[Effect], hand: Reader = _no_hand) -> tuple[Effect, ...]:
        checked = []
        for index, effect in enumerate(effects):
            with within(index):
                checked.append(self._effect(effect, hand))
        return tuple(checked)

    def condition(self, terms: Terms) -> Terms:
        advantage = int if self.vocabulary.has_advantages else None
        return _respelt(terms, advantage=advantage, each_turn=self.effects, shake_off=self._roll)

    def _effect(self, effect: Effect, hand: Reader) -> Effect:
        words = self.vocabulary
        if effect.damage and words.damage_type and not effect.type:
            effect = effect.model_copy(update={"type": words.damage_type("")})
        return _respelt(
            effect,
            damage=words.damage,
            type=words.damage_type,
            wind=words.wind,
            heal=self._wound,
            condition=self.condition,
            resist=self._roll,
            hand=hand,
        )

    def _roll(self, roll: Part) -> Part:
        return _respelt(roll, difficulty=self.ruleset.ladder.spelt)

    def _wound(self, written: str) -> str:
        if (level := self.ruleset.track.level(written)) == DEAD:
            raise ValueError("death cannot be healed.")
        return level
