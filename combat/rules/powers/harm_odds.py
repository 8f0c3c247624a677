"""Every way in which a list of effects can leave one combatant, with its exact chance.

This is `effects.suffer` with each roll's spread in place of its dice. An effect sees what those
before it did: a wound or a condition weighs on the next resistance, and staked chips are spent.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from combat.rules.commands.conditions import MOST_CONDITIONS
from combat.rules.commands.wounds import without
from combat.rules.engine.condition import Condition
from combat.rules.engine.fields import fold
from combat.rules.engine.play import AnyState
from combat.rules.engine.viewer import GM
from combat.rules.fudge.odds import Fall, chance_that, tally
from combat.rules.fudge.track import DEAD, Wound
from combat.rules.powers.effects import wound_healed
from combat.rules.powers.hooks import Known, succeeds
from combat.rules.powers.model import ConditionTerms, Effect, Resistance

if TYPE_CHECKING:
    from combat.rules.engine.game import AnyGame

MOST_WAYS = 400  # of one combatant's ending up. Past it, a preview would hold up the table
SURE = Fraction(1)


class TooManyWaysError(Exception):
    """The effects branch too often for their odds to be worked out at once."""


class Plight(NamedTuple):
    """How someone stands, and what the effects so far have done to them."""

    wounds: tuple[Wound, ...]  # in a fixed order, so that equal tracks are one
    conditions: tuple[Condition, ...]
    is_dead: bool
    fights_on: bool
    has_rolled: bool = False  # and so has spent any chips that were staked
    is_struck: bool = False  # damage was dealt, whether or not it wounded
    worst: str = ""  # of the boxes that were marked
    done: frozenset[tuple[str, str]] = frozenset()  # each other effect's kind, and its name

    def afresh(self) -> "Plight":
        """As the next power finds them."""
        return self._replace(is_struck=False, worst="", done=frozenset())

    def having(self, kind: str, name: str = "") -> "Plight":
        return self._replace(done=self.done | {(kind, name)})


Plights = Mapping[Plight, Fraction]


def _in_order(wounds: Iterable[Wound]) -> tuple[Wound, ...]:
    """Within a level they keep their order, since the latest is the one that is healed."""
    return tuple(sorted(wounds, key=lambda wound: wound.level))


class Sufferer:
    """One combatant, as far as they are known. A roll that is not known is taken to fail."""

    def __init__(self, game: "AnyGame", state: AnyState, known: Known) -> None:
        self._rules, self._state, self._known = game.powers, state, known
        self._ladder, self._track = game.ruleset.ladder, game.ruleset.track
        one = known.one
        wounds = _in_order(Wound(wound.level, part=wound.part) for wound in one.wounds)
        self.start = Plight(wounds, one.conditions, one.status == "dead", one.fights_on)

    def is_down(self, plight: Plight) -> bool:
        """Or dead."""
        is_disabled = self._track.is_disabling(self._track.worst(plight.wounds))
        return plight.is_dead or (is_disabled and not plight.fights_on)

    def falls(self, plight: Plight, trait: str) -> Mapping[Fall, Fraction] | None:
        if not self._known.knows(trait):
            return None
        one = replace(self._known.one, wounds=plight.wounds, conditions=plight.conditions)
        one = self._rules.after_rolling(one) if plight.has_rolled else one
        return self._rules.falls(self._state, one, trait, GM)

    def suffer(self, plights: Plights, effects: Sequence[Effect]) -> Plights:
        is_sure_to_damage = any(effect.damage and not effect.resist for effect in effects)
        for index, effect in enumerate(effects):
            if not (effect.wind and is_sure_to_damage) or effect.resist:
                later = effects[index + 1 :]
                plights = tally(
                    (after, chance * share)
                    for plight, chance in plights.items()
                    for after, share in self._one_effect(plight, effect, later, is_sure_to_damage)
                    if share
                )
            if len(plights) > MOST_WAYS:
                raise TooManyWaysError
        return plights

    def _one_effect(
        self, plight: Plight, effect: Effect, later: Sequence[Effect], is_sure_to_damage: bool
    ) -> Iterator[tuple[Plight, Fraction]]:
        if plight.is_dead:
            yield plight, SURE
            return
        lands = SURE
        if effect.resist:
            lands -= self.chance_to_resist(plight, effect.resist)
            plight = plight._replace(has_rolled=True)
            yield plight, 1 - lands
        if effect.damage:
            yield from ((after, lands * p) for after, p in self._damaged(plight, effect, later))
        elif effect.wind and (plight.is_struck or is_sure_to_damage):
            yield plight, lands
        else:
            yield self._applied(plight, effect), lands

    def chance_to_resist(self, plight: Plight, resistance: Resistance) -> Fraction:
        difficulty = self._ladder.level(resistance.difficulty)
        falls = self.falls(plight, resistance.trait) or {}
        return chance_that(falls, lambda fall: succeeds(fall, difficulty))

    def _damaged(
        self, plight: Plight, effect: Effect, later: Sequence[Effect]
    ) -> Iterator[tuple[Plight, Fraction]]:
        one = replace(self._known.one, wounds=plight.wounds, conditions=plight.conditions)
        plight = plight._replace(is_struck=True)
        for dealt, chance in self._rules.wound_chances(self._state, one, effect).items():
            for after, share in self.wounded(plight, dealt, later):
                yield after, chance * share

    def wounded(
        self, plight: Plight, dealt: str | None, later: Sequence[Effect] | None, part: str = ""
    ) -> Iterator[tuple[Plight, Fraction]]:
        """Where on the body it lands matters only to the rolls that are still to come, if known."""
        if dealt is None:
            yield plight, SURE
            return
        level, one = self._landing(plight, dealt), self._known.one
        for wound, share in self._rules.placings(self._state, one, Wound(level, part=part), later):
            yield self._marked(plight, wound), share

    def _landing(self, plight: Plight, level: str) -> str:
        return self._track.landing(level, plight.wounds, self._known.one.sheet.wound_boxes)

    def _marked(self, plight: Plight, wound: Wound) -> Plight:
        worst = max(wound.level, plight.worst or wound.level, key=self._track.rank)
        if wound.level == DEAD:
            return plight._replace(is_dead=True, worst=worst)
        fights_on = plight.fights_on and not self._track.is_disabling(wound.level)
        wounds = _in_order((*plight.wounds, wound))
        return plight._replace(wounds=wounds, worst=worst, fights_on=fights_on)

    def _applied(self, plight: Plight, effect: Effect) -> Plight:
        if effect.wind:
            return self._winded(plight, effect.wind)
        if effect.heal:
            return self._healed(plight, effect.heal)
        if effect.condition:
            return _given(plight, effect.condition)
        if effect.end_condition:
            return _ended(plight, effect.end_condition)
        return plight.having("push")

    def _winded(self, plight: Plight, amount: str) -> Plight:
        for level in self._rules.wind_wounds(amount):
            if not plight.is_dead:
                plight = self._marked(plight, Wound(self._landing(plight, level)))
        return plight

    def _healed(self, plight: Plight, level: str) -> Plight:
        if (wound := wound_healed(self._track, plight.wounds, level)) is None:
            return plight
        wounds = tuple(without(plight.wounds, wound))
        fights_on = plight.fights_on and self._track.is_disabling(self._track.worst(wounds))
        return plight._replace(wounds=wounds, fights_on=fights_on).having("heal", wound.level)


def _others(plight: Plight, name: str) -> tuple[Condition, ...]:
    return tuple(one for one in plight.conditions if fold(one.name) != fold(name))


def _given(plight: Plight, terms: ConditionTerms) -> Plight:
    others = _others(plight, terms.name)
    if sum(bool(one.name) for one in others) >= MOST_CONDITIONS:
        return plight
    given = plight._replace(conditions=(*others, Condition.of(terms)))
    return given.having("condition", terms.name)


def _ended(plight: Plight, name: str) -> Plight:
    if (others := _others(plight, name)) == plight.conditions:
        return plight
    return plight._replace(conditions=others).having("end_condition", name)
