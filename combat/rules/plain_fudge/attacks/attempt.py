"""One attack: the rolls that it takes, its odds, and rolling it."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, Self

from combat.rules.commands.pulled_blows import pulled_bands
from combat.rules.engine.pool import Pool
from combat.rules.engine.viewer import Sight, Viewer
from combat.rules.fudge.dice import BASE_DICE, Modifier
from combat.rules.fudge.ladder import POOR
from combat.rules.fudge.odds import Band, Odds, bands_of, dice, tally
from combat.rules.fudge.track import DEAD, Wound
from combat.rules.plain_fudge.attacks.reach import Difficulty
from combat.rules.plain_fudge.attacks.strike import Strike
from combat.rules.plain_fudge.rolls import gather, throw, without_boost
from combat.rules.plain_fudge.state import Combatant, Fight, Play
from combat.rules.powers.modifiers import is_stunned
from combat.rules.scenes.cover import has_fog

HELPLESS = POOR - 1  # what one who is down is taken to roll in melee


def degree_of(result: int, against: int, least: int = 1) -> int | None:
    """None for a miss. A result below Poor never hits."""
    return result - against if result >= POOR and result - against >= least else None


@lru_cache(maxsize=4096)
def degrees(total: int, against: int, their_dice: int, least: int) -> Mapping[int, Fraction]:
    """The chance of hitting by each relative degree."""
    return tally(
        (degree, p * q)
        for ours, p in dice(BASE_DICE).items()
        for theirs, q in dice(their_dice).items()
        if (degree := degree_of(total + ours, against + theirs, least)) is not None
    )


class Answer(NamedTuple):
    """How a target stands in simultaneous melee."""

    earlier: int  # attacks on it this round
    can_wound: bool

    @classmethod
    def of(cls, fight: Fight, target: Combatant) -> "Answer":
        earlier = fight.pressed.get(target.id, 0)
        is_idle = target.id in fight.acted or fight.is_surprised(target.id) or is_stunned(target)
        return cls(earlier, not (earlier or is_idle))


def as_known(target: Combatant, viewer: Viewer) -> Combatant | None:
    """Of a foe, a player knows the worst wound alone, and nothing of its Fudge points."""
    if (sight := viewer.sight(target)) != Sight.DEFENCES:
        return target if sight > Sight.DEFENCES else None
    worst = target.sheet.ruleset.track.worst(target.wounds)
    return replace(without_boost(target), wounds=(Wound(worst),) if worst else ())


class Attempt(NamedTuple):
    strike: Strike
    modifier: int = 0
    difficulty: Difficulty | None = None  # for a shot
    answer: Answer | None = None  # for simultaneous melee, on a target who is up

    def _attack(self) -> Pool:
        one, weapon, target, _ = self.strike
        shield = 0 if self.difficulty or not target.is_up else target.sheet.shield
        extras = Modifier("shield", -shield), Modifier("modifier", self.modifier)
        return gather(one, weapon.skill, *extras)

    def _defence(self) -> Pool | None:
        one, _, target, _ = self.strike
        if self.difficulty or not target.is_up:
            return None
        if self.answer is None:
            return gather(target, target.sheet.defence)
        pressed = Modifier("attacked already", -self.answer.earlier)
        shield = Modifier("shield", -one.sheet.shield)
        return gather(target, target.answering_weapon.skill, shield, pressed)

    @property
    def terms(self) -> tuple[str, ...]:
        target = self.strike.target
        if self.difficulty:
            return self.difficulty.terms
        if self.answer:
            verb = "answers" if self.answer.can_wound else "can only parry"
            return (f"{target.name} {verb} with {target.answering_weapon.name}",)
        return () if target.is_up else (f"{target.name} is down, and makes no roll",)

    def contest(self) -> tuple[int, int, int, int]:
        """The arguments of `degrees`."""
        total = self._attack().total
        if self.difficulty:
            return total, self.difficulty.level, 0, 0
        defence = self._defence()
        return (total, defence.total, BASE_DICE, 1) if defence else (total, HELPLESS, 0, 1)

    def _degrees(self) -> Mapping[int, Fraction]:
        return degrees(*self.contest())

    def chance_of_answer(self) -> Fraction:
        """That the target hits back."""
        if not (self.answer and self.answer.can_wound and (theirs := self._defence())):
            return Fraction()
        return sum(degrees(theirs.total, self._attack().total, BASE_DICE, 1).values(), Fraction())

    def known_to(self, viewer: Viewer) -> Self | None:
        """None if the viewer knows too little of the target for any odds."""
        target = as_known(self.strike.target, viewer)
        return self._replace(strike=self.strike._replace(target=target)) if target else None

    def chance(self) -> Fraction:
        return sum(self._degrees().values(), Fraction())

    def odds(self) -> Odds:
        one, _, target, blow = self.strike
        rules, attack, hit = one.sheet.ruleset, self._attack(), self.chance()
        if defence := self._defence():
            against = f"{defence.trait} {rules.ladder.word(defence.total)}"
        else:
            against = rules.ladder.word(self.difficulty.level if self.difficulty else HELPLESS)
        title = f"{target.name}: {attack.trait} {rules.ladder.word(attack.total)} against {against}"
        risk = self.chance_of_answer()
        also = (Band("answered", f"{target.name} hits back", risk),) if risk else ()
        if blow == "grab":
            return Odds(title, hit, "to hold", also=also)
        chances = self.strike.results(self._degrees()) | {"miss": 1 - hit}
        if blow == "pulled":
            return Odds(title, hit, "to hit", pulled_bands(rules.track, chances), also=also)
        labels = {"miss": "Miss", "none": "No wound", **rules.track.labels, DEAD: "Dead"}
        return Odds(title, hit, "to hit", bands_of(rules.track, labels, chances), also=also)

    def roll(self, play: Play) -> None:
        """Roll it, tell it and mark the box."""
        one, _, target, _ = strike = self.strike
        level, defence = self.difficulty.level if self.difficulty else None, self._defence()
        ours = throw(play, self._attack(), level)
        theirs = throw(play, defence) if defence else None
        against = theirs.result if theirs else HELPLESS if level is None else level
        degree = degree_of(ours.result, against, least=0 if self.difficulty else 1)
        rolls = (ours, theirs) if theirs else (ours,)
        event = strike.event(play, degree, rolls=rolls, terms=self.terms)
        if self.difficulty and has_fog(play):
            play.tell_of_place(event, one, target, cover=event.from_nowhere())
        else:
            play.tell_with_sums(event, one, target)
        if event.hit:
            strike.land(play, event.wound)
        elif self.answer and self.answer.can_wound and (degree := degree_of(against, ours.result)):
            back = Strike(target, target.answering_weapon, one)
            event = back.event(play, degree, is_answer=True)
            play.tell_with_sums(event, one, target)
            back.land(play, event.wound)
