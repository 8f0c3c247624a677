"""Which way to spend a turn is opened first, and so gets the bright button."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from combat.rules.deadlands.attacks.shooting import Shoot, range_band
from combat.rules.deadlands.attacks.striking import PLAINLY_APART
from combat.rules.deadlands.attacks.weapon_handling import QUICK_DRAW, why_not_quick_draw
from combat.rules.deadlands.attacks.weapons import Weapon
from combat.rules.deadlands.autopilot.turn import ARMS_LENGTH
from combat.rules.deadlands.health.blows import wind_marks
from combat.rules.deadlands.moving import why_not_move
from combat.rules.deadlands.rolls import gather
from combat.rules.deadlands.ruleset import TRACK
from combat.rules.deadlands.state import Combatant, State
from combat.rules.engine.advice import enemies_in_order, move_closer, wait
from combat.rules.engine.game import Facts
from combat.rules.fudge.odds import chance_that
from combat.rules.scenes.mat import distance

FAIR_CHANCE = Fraction(1, 4)
_ATTACKS = ("aimed", "snap", "strike")
_TOKEN_YARDS = 2


class Advice(NamedTuple):
    way: Facts  # one of those that are open, or a new one that moves or waits
    target: Combatant | None = None


def _reaches(weapon: Weapon | None, yards: float | None) -> bool:
    if yards is None:
        return True
    if weapon and weapon.is_ranged:
        return range_band(yards, weapon) is not None
    return yards <= PLAINLY_APART


class Adviser:
    """It goes by the combatant's own sheet and by where others stand, so it tells no secret."""

    def __init__(self, state: State, one: Combatant) -> None:
        self._state, self._one = state, one
        self._enemies = enemies_in_order(state, one, one.habit.target if one.habit else "")
        self._pace = 0 if one.at is None or why_not_move(state, one.id) else one.sheet.pace

    def is_quick_draw_wise(self, weapon: Weapon) -> bool:
        """An attack could follow it, and that is well worth the risk of a bust."""
        if why_not_quick_draw(self._state, self._one.id, weapon) or not self._could_attack(weapon):
            return False
        pool = gather(self._state, self._one, QUICK_DRAW)
        chance, bust = pool.chance(weapon.quick_draw), chance_that(pool.falls(), lambda f: f.bust)
        return chance >= FAIR_CHANCE and chance > 2 * bust

    def best(self, ways: Sequence[Facts]) -> Advice | None:
        """Of the ways that are open. None leaves only the end of the turn."""
        if not ways:
            return self._close_in()
        ideas = self._in_a_fight(ways) if self._enemies else self._in_a_lull(ways)
        reason = "is within reach" if self._enemies else "is in sight to attack"
        waiting = {"kind": "wait", "label": "Wait", **wait(self._one, f"No enemy {reason}.")}
        return next(filter(None, ideas), Advice(waiting))

    def _in_a_fight(self, ways: Sequence[Facts]) -> Iterator[Advice | None]:
        """From the best idea to the last resort."""
        habit = self._one.habit and (self._one.habit.mode, self._one.habit.weapon)
        attacks = [way for way in ways if way["kind"] in _ATTACKS]
        ready = [way for way in attacks if (way["kind"], way["weapon"]) == habit]
        ready += [way for way in attacks if way["weapon"]]
        draws = [way for way in ways if way["kind"] == "draw"]
        reloads = [way for way in ways if way["kind"] == "reload" and self._is_empty(way)]
        yield from (self._attack(way) for way in ready)
        yield from (self._approach(way) for way in ready if self._could_attack(self._weapon(way)))
        yield from (Advice(way) for way in draws if way["quick_is_wise"])
        yield from map(Advice, reloads)
        yield from (Advice(way) for way in draws if self._is_worth_drawing(way, bool(ready)))
        yield from (Advice(way) for way in ways if way["kind"] == "hex" and self._can_bear_a_hex())
        yield from (self._attack(way) for way in attacks)
        yield from (self._approach(way) for way in (*ready, *attacks))
        yield from map(Advice, draws if not ready else ())
        yield from self._in_a_lull(ways)

    def _in_a_lull(self, ways: Sequence[Facts]) -> Iterator[Advice]:
        for way in ways:
            if way["kind"] == "medicine" and way["patients"][0]["side"] == self._one.sheet.side:
                yield Advice(way)
        yield from (Advice(way) for way in ways if way["kind"] == "reload")

    def _close_in(self) -> Advice | None:
        """With the action spent, someone who fights hand to hand still has ground to cover."""
        one = self._one
        drawn = [w for w in one.sheet.weapons if one.weapons[w.name].state == "drawn"]
        brawls = one.habit is not None and one.habit.mode == "strike"
        if not (drawn or brawls) or any(weapon.is_ranged for weapon in drawn):
            return None
        if any(_reaches(None, distance(one, enemy)) for enemy in self._enemies):
            return None
        return self._approach({"weapon": ""})

    def _weapon(self, way: Facts) -> Weapon | None:
        return self._one.sheet.weapon(way["weapon"]) if way["weapon"] else None

    def _is_empty(self, way: Facts) -> bool:
        weapon = self._weapon(way)
        return bool(weapon and weapon.is_ranged and not self._one.weapons[weapon.name].loaded)

    def _is_worth_drawing(self, way: Facts, is_armed: bool) -> bool:
        """Beside a weapon that is ready but cannot reach, only one that can."""
        return self._could_attack(self._weapon(way)) if is_armed else not self._is_empty(way)

    def _can_bear_a_hex(self) -> bool:
        marks = wind_marks(self._one, self._one.sheet.hexes[0].wind)
        return not any(map(TRACK.is_disabling, marks))

    def _could_attack(self, weapon: Weapon | None) -> bool:
        """Whether it would reach anyone this turn, with the move that is left."""
        if weapon and self._is_empty({"weapon": weapon.name}):
            return False
        apart = (distance(self._one, enemy) for enemy in self._enemies)
        return any(_reaches(weapon, yards and max(0, yards - self._pace)) for yards in apart)

    def _attack(self, way: Facts) -> Advice | None:
        weapon = self._weapon(way)
        for enemy in self._enemies:
            if _reaches(weapon, distance(self._one, enemy)) and not self._is_long_shot(way, enemy):
                return Advice(way, enemy)
        return None

    def _is_long_shot(self, way: Facts, enemy: Combatant) -> bool:
        """A poor chance, which this turn's move would better."""
        gun, yards = self._weapon(way), distance(self._one, enemy)
        if not (gun and gun.is_ranged and yards and yards > gun.range):
            return False
        if range_band(max(gun.range, yards - self._pace), gun) == range_band(yards, gun):
            return False
        shoot = Shoot(who=self._one.id, weapon=gun.name, mode=way["kind"], targets=(enemy.id,))
        attempt = shoot.attempt(self._state, self._one, 0)
        return attempt.pool.chance(attempt.difficulty) < FAIR_CHANCE

    def _approach(self, way: Facts) -> Advice | None:
        if not (self._pace and self._enemies):
            return None
        one, weapon = self._one, self._weapon(way)
        nearest = min(self._enemies, key=lambda enemy: distance(one, enemy) or 0)
        within = max(weapon.range if weapon and weapon.is_ranged else 0, ARMS_LENGTH)
        move = move_closer(
            self._state, one, nearest, within=within, pace=self._pace, size=_TOKEN_YARDS
        )
        return Advice({"kind": "closer", "label": "Move closer", **move}, nearest) if move else None
