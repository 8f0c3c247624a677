"""Which way to spend a turn is the best, and at whom."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from combat.rules.deadlands.attacks.reach import ARMS_LENGTH, CLOSE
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
from combat.rules.engine.advice import MoveCloser, OpenDoor, Wait, enemies_in_order, step_towards
from combat.rules.engine.scene import Point
from combat.rules.fudge.odds import chance_that
from combat.rules.scenes.mat import distance
from combat.rules.scenes.terrain import terrain_for, terrain_for_advice

FAIR_CHANCE = Fraction(1, 4)
_TOKEN_YARDS = 2


Choice = ActionOption | MoveCloser | OpenDoor | Wait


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


def _within(weapon: Weapon | None) -> float:
    """How near it is worth walking."""
    return max(weapon.range if weapon and weapon.is_ranged else 0, ARMS_LENGTH)


class Adviser:
    """It goes by the combatant's own sheet and what its player sees, so it tells no secret."""

    def __init__(
        self, state: State, one: Combatant, target: Combatant | None = None, *, stays: bool = False
    ) -> None:
        self._state, self._one = state, one
        last = one.habit.target if one.habit else ""
        self._terrain = (terrain_for if target else terrain_for_advice)(state, one, CLOSE)
        self._enemies = [target] if target else enemies_in_order(state, one, last, self._terrain)
        self._stays = stays or one.at is None
        self._pace = 0 if self._stays or why_not_move(state, one.id) else one.pace

    def shelter(self, shot: ShootOption) -> Point | None:
        """Somewhere better to fire from, with this turn's move."""
        target = self._enemies[0].at
        if not (self._terrain and self._pace and target):
            return None
        return self._terrain.shelter(target, _within(self._weapon(shot)), self._pace)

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
        yield from (self._open_door(way) for way in ready if self._terrain)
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
        if any(self._can_hit(None, enemy) for enemy in self._enemies):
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
        return any(self._could_get_at(weapon, enemy) for enemy in self._enemies)

    def _could_get_at(self, weapon: Weapon | None, enemy: Combatant) -> bool:
        yards, terrain = distance(self._one, enemy), self._terrain
        if not _reaches(weapon, yards and max(0, yards - self._pace)):
            return False
        if terrain is None or not terrain.cover(enemy.at).is_blocked:
            return True
        is_near = (yards or 0) - _within(weapon) <= self._pace
        return is_near and terrain.to_go(enemy.at, _within(weapon)) <= self._pace

    def _can_hit(self, weapon: Weapon | None, enemy: Combatant) -> bool:
        if not _reaches(weapon, distance(self._one, enemy)):
            return False
        return not (self._terrain and self._terrain.cover(enemy.at).is_blocked)

    def _attack(self, way: AttackOption) -> Advice | None:
        weapon = self._weapon(way)
        for enemy in self._enemies:
            if self._can_hit(weapon, enemy) and not self._is_long_shot(way, enemy):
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
        attempt = shoot.attempt(self._state, self._one, 0, bool(self._one.seat))
        is_poor = attempt.pool.chance(attempt.difficulty) < FAIR_CHANCE
        if not (is_poor and self._terrain and enemy.at):
            return is_poor
        step = self._terrain.step(enemy.at, _within(gun), self._pace)
        return isinstance(step, tuple) and not self._terrain.cover(enemy.at, step).is_blocked

    def _open_door(self, way: AttackOption) -> Advice | None:
        """It is free, so it comes before anything that would spend the action."""
        advice = self._approach(way)
        return advice if advice and isinstance(advice.choice, OpenDoor) else None

    def _approach(self, way: AttackOption) -> Advice | None:
        one, terrain, within = self._one, self._terrain, _within(self._weapon(way))
        if self._stays or not (self._enemies and (self._pace or terrain)):
            return None
        if terrain:
            nearest = terrain.nearest((enemy, enemy.at, within) for enemy in self._enemies)
        else:
            nearest = min(self._enemies, key=lambda enemy: distance(one, enemy) or 0)
        move = nearest and step_towards(
            self._state, one, nearest, terrain, within=within, pace=self._pace, size=_TOKEN_YARDS
        )
        return Advice(move, nearest.id) if nearest and move else None
