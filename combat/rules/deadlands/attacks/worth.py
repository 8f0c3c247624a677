"""What an attack is worth, by the odds that the attack commands themselves give."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from combat.rules.deadlands.attacks.shooting import Shoot
from combat.rules.deadlands.attacks.striking import Strike
from combat.rules.deadlands.attacks.weapons import FIGHTIN, Range, Weapon
from combat.rules.deadlands.characters.sheet import Sheet
from combat.rules.deadlands.rolls import gather
from combat.rules.deadlands.state import Combatant, State
from combat.rules.engine.viewer import is_veiled
from combat.rules.fudge.worth import Memo, expected

Move = dict[str, Any]  # a command, as anyone would send it

# As a share of putting someone out of the fight.
WOUND_WORTH = {"scratch": 0.08, "hurt": 0.3, "very_hurt": 0.5, "incapacitated": 1, "near_death": 1}
_ANYBODY = Sheet(name="Anybody")  # stands in for a mysterious foe's defences
_CALLED = "vitals"  # a called shot that falls short is an ordinary hit, so it is always tried


class Way(NamedTuple):
    worth: float
    terms: Move  # the command, less who and at whom


class Ways(NamedTuple):
    """The best use of one weapon on one target."""

    at_leisure: Way
    quick: Way  # straight after a Quick Draw


_known: Memo[Ways] = Memo()


class Arm:
    """One combatant's weapon, or bare hands, as it would be used this turn."""

    def __init__(self, state: State, one: Combatant, weapon: Weapon | None) -> None:
        self._state, self._one, self.weapon = state, one, weapon
        self.gun = weapon if weapon and weapon.is_ranged else None
        self.carried = one.weapons[weapon.name] if weapon else None
        self._most = 1
        if self.gun and self.carried:
            self._most = min(self.gun.rate, self.carried.loaded or self.gun.shots)
        pool = gather(state, one, weapon.skill if weapon else FIGHTIN)
        self._key = (
            *(pool.level, pool.modifiers, pool.removals, pool.wound_dice, pool.joker),
            weapon and (weapon.name, weapon.kind, weapon.rating, weapon.shots),
            self._most,
            one.sheet.attributes["Strength"],
        )

    def against(
        self, target: Combatant, band: Range = "short", among: int = 1, cover: int = 0
    ) -> Ways:
        """A flurry is shared out `among` so many targets like this one."""
        if is_veiled(target):
            target = replace(target, sheet=_ANYBODY, conditions=())
        sheet, armour, cover = target.sheet, target.armour, cover if self.gun else 0
        key = (self._key, band, among, cover, sheet.parry, sheet.attributes["Health"], armour)
        if known := _known.get(key):
            return known
        return _known.keep(key, self._weigh(target, band, among, cover))

    def _weigh(self, target: Combatant, band: Range, among: int, cover: int) -> Ways:
        state = State(self._state.setting, {target.id: target}, self._state.fight)
        if self.gun:
            aimed, *snaps = self._shots(state, self.gun, target, band, among, cover)
            quick = max(snaps, key=_by_worth)
            return Ways(max(aimed, quick, key=_by_worth), quick)
        terms = {"weapon": self.weapon.name} if self.weapon else {}
        strike = Strike(who=self._one.id, target=target.id, **terms)
        worth = expected(strike.attempt(state, self._one, 0).odds(), WOUND_WORTH)
        return Ways(*[Way(worth, {"do": "strike", **terms})] * 2)

    def _shots(
        self, state: State, gun: Weapon, target: Combatant, band: Range, among: int, cover: int
    ) -> Iterator[Way]:
        flurries: list[Move] = [{"mode": "snap", "shots": n + 1} for n in range(self._most)]
        aimed: Move = {"mode": "aimed", "called": _CALLED}
        for how in (aimed, *flurries):
            terms = {"weapon": gun.name, **how}
            shoot = Shoot(who=self._one.id, targets=(target.id,), range=band, cover=cover, **terms)
            each = expected(shoot.attempt(state, self._one, 0).odds(), WOUND_WORTH)
            # A target falls only once, and every shot brings a turn of reloading nearer.
            falls = sum(1 - (1 - each) ** len(range(n, shoot.shots, among)) for n in range(among))
            yield Way(falls / (1 + shoot.shots / gun.shots / 2), {"do": "shoot", **terms})


def _by_worth(way: Way) -> float:
    return way.worth


def attack(way: Way, one: Combatant, targets: Sequence[Combatant], *, may_call: bool) -> Move:
    move = {**way.terms, "who": one.id, "end_turn": True}
    if move["do"] == "strike":
        return move | {"target": targets[0].id}
    move["targets"] = [target.id for target in targets[: move.get("shots", 1)]]
    return move | {"called": _CALLED} if may_call else move
