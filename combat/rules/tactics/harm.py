"""How much harm a power would do to one combatant, by its odds. Healing is harm below zero."""

from collections.abc import Sequence

from combat.rules.engine.fields import fold
from combat.rules.engine.play import AnyState
from combat.rules.engine.sides import side_of
from combat.rules.engine.state import Combatant
from combat.rules.fudge import odds
from combat.rules.fudge.dice import BASE_DICE
from combat.rules.powers.hooks import Known, succeeds
from combat.rules.powers.model import ConditionTerms, Effect, Power, Resistance
from combat.rules.powers.modifiers import is_stunned
from combat.rules.powers.odds import effects_odds
from combat.rules.tactics.hooks import AnyTactics, Falls, Prospects, chance_of

_A_TURN = 0.3  # what someone does with one
_A_LEVEL = 0.08  # off the rolls of one turn, or off its armour
_A_MOVE = 0.04
_TURNS_AHEAD = 3
_FAIR_ROLL = odds.regroup(odds.dice(BASE_DICE), odds.Fall)


def hindrance(tactics: AnyTactics, terms: ConditionTerms) -> float:
    """For one turn, apart from what it suffers as that begins. A buff counts for nothing."""
    if terms.stunned:
        return _A_TURN
    felt = min(1, sum(map(terms.bears_on, tactics.fighting_traits)) / 2)
    levels = -felt * (terms.modifier + terms.advantage / 2) - terms.armour / 2
    return min(_A_TURN, max(0, _A_LEVEL * levels + _A_MOVE * (1 - terms.move)))


class Sufferer:
    """One who may be caught, as the user's side knows it."""

    def __init__(
        self, tactics: AnyTactics, state: AnyState, user: Combatant, one: Combatant
    ) -> None:
        self._tactics, self._state, self._user = tactics, state, user
        self._game, self._side, self._one = tactics.game, side_of(user), one
        as_known = self._game.powers.as_known
        ordinary = None if (known := as_known(one, self._side)) else tactics.as_ordinary(one)
        self._known = known or as_known(ordinary, self._side) or Known(ordinary or one, ())

    def harm_from(self, power: Power, prospects: Prospects) -> float:
        """If it is where the power is aimed."""
        harm = sum(chance * self.harm(effects) for chance, effects in prospects.works)
        if not (harm and power.roll and power.roll.against):
            return harm
        theirs = self._falls(power.roll.against)
        own = self._game.powers.falls(self._state, self._user, power.roll.trait, self._side)
        results = [(fall.result, float(chance)) for fall, chance in theirs.items()]
        return harm * sum(
            float(chance) * sum(each for result, each in results if result < fall.result)
            for fall, chance in own.items()
            if not fall.bust
        )

    def harm(self, effects: Sequence[Effect]) -> float:
        ignores_wind = any(effect.damage and not effect.resist for effect in effects)
        total = 0.0
        for effect in effects:
            if not (effect.wind and ignores_wind) and (harm := self._harm(effect)):
                total += harm * self._fails(effect.resist)
        return min(1, total)

    def _harm(self, effect: Effect) -> float:
        one = self._one
        if effect.condition:
            has_it = any(fold(c.name) == fold(effect.condition.name) for c in one.conditions)
            return 0 if has_it or is_stunned(one) else self._burden(effect.condition)
        if effect.end_condition:
            ended = (c for c in one.conditions if fold(c.name) == fold(effect.end_condition))
            return -sum(map(self._burden, ended))
        return 0 if effect.push or (effect.heal and not one.wounds) else self._to_track(effect)

    def _to_track(self, effect: Effect) -> float:
        """A freed box is worth half the wound in it, unless that gets someone up again."""
        sure = effect.model_copy(update={"resist": None}) if effect.resist else effect
        if (found := effects_odds(self._game, self._state, self._known.one, [sure])) is None:
            return 0
        worth = self._tactics.wound_worth
        dealt = sum(float(p) * worth.get(level, 1) for level, p in found.wounds.items())
        healed = sum(float(p) * worth[level] for level, p in found.healed.items()) / 2
        return dealt - max(healed, float(found.raised))

    def _burden(self, terms: ConditionTerms) -> float:
        each = hindrance(self._tactics, terms) + max(0, self.harm(terms.each_turn))
        if not (each and self._one.is_up):
            return 0
        turns: float = _TURNS_AHEAD
        if terms.rounds or terms.seconds:  # its turn in the first round may be over already
            turns = (terms.rounds or (terms.seconds or 0) / self._game.ruleset.round_seconds) - 0.5
        stays = self._fails(terms.shake_off)
        return each * sum(stays ** (n + 1) * min(1, max(0, turns - n)) for n in range(_TURNS_AHEAD))

    def _fails(self, roll: Resistance | None) -> float:
        if roll is None:
            return 1
        difficulty = self._game.ruleset.ladder.level(roll.difficulty)
        return chance_of(self._falls(roll.trait), lambda fall: not succeeds(fall, difficulty))

    def _falls(self, trait: str) -> Falls:
        """A trait that is a secret is taken to be Fair."""
        if not self._known.knows(trait):
            return _FAIR_ROLL
        return self._game.powers.falls(self._state, self._known.one, trait, self._side)
