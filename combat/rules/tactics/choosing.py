"""The power that is worth most just now, and how to aim it. No dice are rolled to choose."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from combat.rules.engine.play import AnyState
from combat.rules.engine.scene import Point
from combat.rules.engine.sides import opposed_to
from combat.rules.engine.state import Combatant, State
from combat.rules.engine.viewer import GM, is_out_of_sight
from combat.rules.powers.aims import Aimed, caught_by, is_in_area, refuse_blocked_place, take_aim
from combat.rules.powers.commands import why_not_use
from combat.rules.powers.model import Power
from combat.rules.refusal import Refusal
from combat.rules.scenes.approach import approach
from combat.rules.scenes.mat import distance
from combat.rules.scenes.terrain import terrain_for
from combat.rules.tactics.harm import Sufferer
from combat.rules.tactics.hooks import AnyTactics
from combat.rules.tactics.places import around, places_for, reach_of

_WORTH_AN_ACTION = 0.02
_FRIENDLY_FIRE = 2  # harm to a friend, against the same harm to an enemy
_PER_LEVEL_OF_WOUND = 0.15  # the wounded are nearer to falling
_NAMED_WITH_NO_FLOOR = 2  # how many an area is taken to catch there
_MOST_AIMED_AT = 6  # the nearest
_MOST_PLACES_TRIED = 8  # the most promising, since each needs its lines checked


class Choice(NamedTuple):
    worth: float
    power: Power
    caught: tuple[Combatant, ...]  # those whom it is meant for
    at: Point | None = None
    after_move: Point | None = None  # where its user has to go first

    @property
    def arguments(self) -> dict[str, Any]:
        """Of the `use` command, less who."""
        if self.at:
            return {"power": self.power.name, "at": self.at}
        return {"power": self.power.name, "targets": tuple(one.id for one in self.caught)}


class Limits(NamedTuple):
    to_beat: float = 0  # the worth of whatever else the action could buy
    pace: float = 0  # of a move that could be made first
    target: str = ""  # if it is used on enemies, it must catch this one
    takes: tuple[str, ...] = ("action",)


class _Aimer:
    """One power, and what its user's side would gain from catching each of those it knows of."""

    def __init__(
        self, tactics: AnyTactics, state: AnyState, one: Combatant, power: Power, target: str
    ) -> None:
        self._tactics, self._state, self._one, self._power = tactics, state, one, power
        self._target, self._cost = target, tactics.cost(one, power) or 0
        self._prospects = tactics.prospects(state, one, power)
        self._known = {
            who: other
            for who, other in state.combatants.items()
            if other.status != "dead" and (other.is_foe == one.is_foe or not is_out_of_sight(other))
            if other is one or power.aim.shape != "self"
        }
        self._gains, self._stray_gains = dict[str, float](), dict[str, float]()
        for who, other in self._known.items():
            sufferer = Sufferer(tactics, state, one, other)
            self._gains[who] = self._gain(other, sufferer.harm_from(power, self._prospects))
            if power.aim.shape == "burst" and power.aim.range != 0:
                self._stray_gains[who] = self._gain(other, sufferer.harm(power.effects))
        wanted = [other for other in self._known.values() if self._gains[other.id] > 0]
        self._wanted = sorted(wanted, key=lambda other: distance(one, other) or 0)

    def _is_enemy(self, other: Combatant) -> bool:
        side = opposed_to(self._one.sheet.side)
        return other.sheet.side == side and self._state.is_fighting(other.id)

    def _gain(self, other: Combatant, harm: float) -> float:
        """Nothing is gained from the fallen, and those who are out of the fight are spared."""
        if not self._is_enemy(other):
            is_helped = harm < 0 and self._state.is_fighting(other.id)
            return -harm if is_helped else -_FRIENDLY_FIRE * max(0, harm)
        if harm <= 0 or not other.is_up:
            return min(0, harm)
        track = self._tactics.game.ruleset.track
        worst = track.worst(other.wounds)
        return harm * (1 + _PER_LEVEL_OF_WOUND * (track.rank(worst) if worst else 0))

    @property
    def at_most(self) -> float:
        gains = [max(self._gains[o.id], self._stray_gains.get(o.id, 0)) for o in self._wanted]
        return (
            max(gains, default=0) if self._power.aim.shape == "one" else sum(gains)
        ) - self._cost

    def best_from(self, at: Point | None) -> Choice | None:
        one = replace(self._one, at=at)
        known = State(self._state.setting, self._known | {one.id: one}, self._state.fight)
        choices = filter(self._suits, self._choices(known, one))
        return max(choices, key=lambda choice: choice.worth, default=None)

    def step_closer(self, pace: float) -> Point | None:
        """Toward the target, or else the nearest whom it is meant for."""
        one, close, within = self._one, self._tactics.game.scale.close, reach_of(self._power.aim)
        others = [other for other in self._wanted if other is not one and other.at]
        other = min(others, key=lambda other: other.id != self._target, default=None)
        if not (other and other.at) or (distance(one, other) or 0) > within + pace:
            return None
        if terrain := terrain_for(self._state, one, close):
            step = terrain.step(other.at, within, pace)
            return step if isinstance(step, tuple) else None
        return approach(self._state, one, other, within=within, pace=pace, size=close)

    def _suits(self, choice: Choice) -> bool:
        enemies = [other.id for other in choice.caught if self._is_enemy(other)]
        return bool(choice.caught) and not (
            self._target and enemies and self._target not in enemies
        )

    def _choice(self, caught: Iterable[Combatant], at: Point | None = None) -> Choice:
        meant = tuple(other for other in caught if self._gains[other.id] > 0)
        return Choice(self._total(meant) - self._cost, self._power, meant, at)

    def _total(self, caught: Iterable[Combatant]) -> float:
        return sum(self._gains[other.id] for other in caught)

    def _choices(self, known: AnyState, one: Combatant) -> Iterator[Choice]:
        aim = self._power.aim
        asked = Aimed(one.id, aim)
        if aim.shape == "one":
            for other in self._wanted:
                if _allowed(known, asked._replace(named=(other.id,))):
                    yield self._choice([other])
        elif not aim.is_area:
            yield self._choice(caught_by(known, asked))
        elif known.floor and one.at:
            yield from self._areas(known, asked, one.at)
        else:
            others = (o for o in self._wanted if aim.shape == "burst" or o.id != one.id)
            best = sorted(others, key=lambda o: (o.id != self._target, -self._gains[o.id]))
            choice = self._choice(best[:_NAMED_WITH_NO_FLOOR])
            backfire = self._prospects.backfires * self._stray_gains.get(one.id, 0)
            yield choice._replace(worth=choice.worth + backfire)

    def _inside(self, known: AnyState, start: Point, place: Point) -> list[Combatant]:
        """Were there no walls."""
        aim = self._power.aim
        origin, spared = (place, "") if aim.shape == "burst" else (start, self._one.id)
        placed = (other for other in known.combatants.values() if other.id != spared)
        return [other for other in placed if other.at and is_in_area(aim, origin, place, other.at)]

    def _areas(self, known: AnyState, asked: Aimed, start: Point) -> Iterator[Choice]:
        """None that would harm a friend or a bystander if it landed true."""
        wanted = sorted(self._wanted, key=lambda other: other.id != self._target)
        stands = [at for other in wanted[:_MOST_AIMED_AT] if (at := known.combatants[other.id].at)]
        friends = [o.at for o in known.combatants.values() if o.at and self._gains[o.id] < 0]
        ranked = []
        for place in places_for(asked.aim, start, stands):
            if self._suits(self._choice(inside := self._inside(known, start, place))):
                room = min((math.dist(place, at) for at in friends), default=0)
                ranked.append((self._total(inside), room if self._stray_gains else 0, place))
        tried = 0
        for *_, place in sorted(ranked, key=lambda each: each[:2], reverse=True):
            if tried >= _MOST_PLACES_TRIED:
                return
            if not (aimed := _allowed(known, asked._replace(place=place))):
                continue
            tried, caught = tried + 1, caught_by(known, aimed)
            if all(self._gains[other.id] >= 0 or self._is_enemy(other) for other in caught):
                worth = self._total(caught) + self._astray(known, start, place) - self._cost
                yield self._choice(caught, place)._replace(worth=worth)

    def _astray(self, known: AnyState, start: Point, place: Point) -> float:
        """What a burst comes to when its roll fails."""
        if not (self._stray_gains and self._power.roll):
            return 0

        def mean(centres: Sequence[Point]) -> float:
            inside = (other for at in centres for other in self._inside(known, start, at))
            return sum(self._stray_gains[other.id] for other in inside) / len(centres)

        _, scatters, backfires = self._prospects
        wide = list(around(place, self._power.aim.size or 0))
        return scatters * mean(wide) + backfires * mean([start])


def _allowed(state: AnyState, asked: Aimed) -> Aimed | None:
    try:
        refuse_blocked_place(state, GM, asked.user, asked.place)
        return take_aim(state, asked, "")
    except Refusal:
        return None


def ready_powers(tactics: AnyTactics, one: Combatant) -> list[Power]:
    """Those that do something, and that it has the uses and the Wind for."""
    return [
        power
        for power in tactics.usable(one)
        if power.effects and not why_not_use(one, power) and tactics.cost(one, power) is not None
    ]


def best_power(
    tactics: AnyTactics, state: AnyState, one: Combatant, limits: Limits
) -> Choice | None:
    """None unless one is worth more than the limits ask. It moves only if it must."""
    best, most = None, max(limits.to_beat, _WORTH_AN_ACTION)
    for power in ready_powers(tactics, one):
        if power.takes not in limits.takes:
            continue
        aimer = _Aimer(tactics, state, one, power, limits.target)
        if aimer.at_most <= most:
            continue
        choice = aimer.best_from(one.at)
        may_move = choice is None and one.at and limits.pace
        if may_move and (to := aimer.step_closer(limits.pace)) and (then := aimer.best_from(to)):
            choice = then._replace(worth=then.worth * tactics.after_move, after_move=to)
        if choice and choice.worth > most:
            best, most = choice, choice.worth
    return best
