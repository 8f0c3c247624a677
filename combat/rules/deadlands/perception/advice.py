"""Which way to spend a turn is the best, and at whom."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from combat.rules.deadlands.attacks.reach import ARMS_LENGTH
from combat.rules.deadlands.attacks.shooting import Shoot, range_band
from combat.rules.deadlands.attacks.striking import PLAINLY_APART
from combat.rules.deadlands.attacks.weapon_handling import QUICK_DRAW
from combat.rules.deadlands.attacks.weapons import Weapon
from combat.rules.deadlands.health.blows import wind_marks
from combat.rules.deadlands.moving import why_not_move
from combat.rules.deadlands.perception.action_options import (
    ActionOption,
    AttackOption,
    DrawOption,
    HexOption,
    MedicineOption,
    ReloadOption,
    ShootOption,
    StrikeOption,
)
from combat.rules.deadlands.rolls import gather
from combat.rules.deadlands.ruleset import TRACK
from combat.rules.deadlands.state import Combatant, State
from combat.rules.engine.advice import MoveCloser, Wait, enemies_in_order, step_towards
from combat.rules.fudge.odds import chance_that
from combat.rules.scenes.mat import distance

FAIR_CHANCE = Fraction(1, 4)
_TOKEN_YARDS = 2


Choice = ActionOption | MoveCloser | Wait


class Advice(NamedTuple):
    choice: Choice
    target: str = ""


def _mode(attack: AttackOption) -> str:
    return attack.mode if isinstance(attack, ShootOption) else "strike"


def _reaches(weapon: Weapon | None, yards: float | None) -> bool:
    if yards is None:
        return True
    if weapon and weapon.is_ranged:
        return range_band(yards, weapon) is not None
    return yards <= PLAINLY_APART


class Adviser:
    """It goes by the combatant's own sheet and by where others stand, so it tells no secret."""

    def __init__(
        self, state: State, one: Combatant, target: Combatant | None = None, *, stays: bool = False
    ) -> None:
        self._state, self._one = state, one
        last = one.habit.target if one.habit else ""
        self._enemies = [target] if target else enemies_in_order(state, one, last)
        stays = stays or one.at is None or bool(why_not_move(state, one.id))
        self._pace = 0 if stays else one.sheet.pace

    def is_quick_draw_wise(self, draw: DrawOption) -> bool:
        """An attack could follow it, and that is well worth the risk of a bust."""
        weapon = self._weapon(draw)
        if not (weapon and draw.may_quick_draw and self._could_attack(weapon)):
            return False
        pool = gather(self._state, self._one, QUICK_DRAW)
        chance, bust = pool.chance(weapon.quick_draw), chance_that(pool.falls(), lambda f: f.bust)
        return chance >= FAIR_CHANCE and chance > 2 * bust

    def best(self, ways: Sequence[ActionOption]) -> Advice | None:
        """Of the ways that are open. None leaves only the end of the turn."""
        if not ways:
            return self._close_in()
        ideas = self._in_a_fight(ways) if self._enemies else self._in_a_lull(ways)
        reason = "is within reach" if self._enemies else "is in sight to attack"
        return next(filter(None, ideas), Advice(Wait(f"No enemy {reason}.")))

    def _in_a_fight(self, ways: Sequence[ActionOption]) -> Iterator[Advice | None]:
        """From the best idea to the last resort."""
        habit = self._one.habit and (self._one.habit.mode, self._one.habit.weapon)
        attacks = [way for way in ways if isinstance(way, AttackOption)]
        ready = [way for way in attacks if (_mode(way), way.weapon) == habit]
        ready += [way for way in attacks if way.weapon]
        draws = [way for way in ways if isinstance(way, DrawOption)]
        reloads = [way for way in ways if isinstance(way, ReloadOption)]
        hexes = [way for way in ways if isinstance(way, HexOption)]
        yield from (self._attack(way) for way in ready)
        yield from (self._approach(way) for way in ready if self._could_attack(self._weapon(way)))
        yield from (Advice(way) for way in draws if self.is_quick_draw_wise(way))
        yield from (Advice(way) for way in reloads if self._is_empty(self._weapon(way)))
        yield from (Advice(way) for way in draws if self._is_worth_drawing(way, bool(ready)))
        yield from (Advice(way) for way in hexes if self._can_bear_a_hex())
        yield from (self._attack(way) for way in attacks)
        yield from (self._approach(way) for way in (*ready, *attacks))
        yield from map(Advice, draws if not ready else ())
        yield from self._in_a_lull(ways)

    def _in_a_lull(self, ways: Sequence[ActionOption]) -> Iterator[Advice]:
        for way in ways:
            if (
                isinstance(way, MedicineOption)
                and (way.patients[0].side == "foes") == self._one.is_foe
            ):
                yield Advice(way)
        yield from (Advice(way) for way in ways if isinstance(way, ReloadOption))

    def _close_in(self) -> Advice | None:
        """With the action spent, someone who fights hand to hand still has ground to cover."""
        one = self._one
        drawn = [w for w in one.sheet.weapons if one.weapons[w.name].state == "drawn"]
        brawls = one.habit is not None and one.habit.mode == "strike"
        if not (drawn or brawls) or any(weapon.is_ranged for weapon in drawn):
            return None
        if any(_reaches(None, distance(one, enemy)) for enemy in self._enemies):
            return None
        return self._approach(StrikeOption())

    def _weapon(self, way: AttackOption | DrawOption | ReloadOption) -> Weapon | None:
        return self._one.sheet.weapon(way.weapon) if way.weapon else None

    def _is_empty(self, weapon: Weapon | None) -> bool:
        return bool(weapon and weapon.is_ranged and not self._one.weapons[weapon.name].loaded)

    def _is_worth_drawing(self, way: DrawOption, is_armed: bool) -> bool:
        """Beside a weapon that is ready but cannot reach, only one that can."""
        weapon = self._weapon(way)
        return self._could_attack(weapon) if is_armed else not self._is_empty(weapon)

    def _can_bear_a_hex(self) -> bool:
        marks = wind_marks(self._one, self._one.sheet.hexes[0].wind)
        return not any(map(TRACK.is_disabling, marks))

    def _could_attack(self, weapon: Weapon | None) -> bool:
        """Whether it would reach anyone this turn, with the move that is left."""
        if self._is_empty(weapon):
            return False
        apart = (distance(self._one, enemy) for enemy in self._enemies)
        return any(_reaches(weapon, yards and max(0, yards - self._pace)) for yards in apart)

    def _attack(self, way: AttackOption) -> Advice | None:
        weapon = self._weapon(way)
        for enemy in self._enemies:
            if _reaches(weapon, distance(self._one, enemy)) and not self._is_long_shot(way, enemy):
                return Advice(way, enemy.id)
        return None

    def _is_long_shot(self, way: AttackOption, enemy: Combatant) -> bool:
        """A poor chance, which this turn's move would better."""
        gun, yards = self._weapon(way), distance(self._one, enemy)
        if not (gun and isinstance(way, ShootOption) and yards and yards > gun.range):
            return False
        if range_band(max(gun.range, yards - self._pace), gun) == range_band(yards, gun):
            return False
        shoot = Shoot(who=self._one.id, weapon=gun.name, mode=way.mode, targets=(enemy.id,))
        attempt = shoot.attempt(self._state, self._one, 0)
        return attempt.pool.chance(attempt.difficulty) < FAIR_CHANCE

    def _approach(self, way: AttackOption) -> Advice | None:
        if not (self._pace and self._enemies):
            return None
        one, weapon = self._one, self._weapon(way)
        nearest = min(self._enemies, key=lambda enemy: distance(one, enemy) or 0)
        within = max(weapon.range if weapon and weapon.is_ranged else 0, ARMS_LENGTH)
        move = step_towards(
            self._state, one, nearest, within=within, pace=self._pace, size=_TOKEN_YARDS
        )
        return Advice(move, nearest.id) if move else None
