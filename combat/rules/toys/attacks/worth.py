"""What an attack or a repair is worth, by the same odds that a player is shown."""

from collections.abc import Hashable
from dataclasses import replace

from combat.rules.engine.sides import side_of
from combat.rules.engine.viewer import is_veiled
from combat.rules.fudge.track import DEAD
from combat.rules.fudge.worth import Memo, expected, once_each
from combat.rules.powers.modifiers import conditions_of
from combat.rules.scenes.cover import Cover
from combat.rules.toys.attacks.hits import Attempt
from combat.rules.toys.attacks.reach import reach_of
from combat.rules.toys.characters.body_parts import involved
from combat.rules.toys.characters.sheet import Attack, Sheet
from combat.rules.toys.rolls import attribute, gather
from combat.rules.toys.ruleset import DEEP, INCAPACITATING, TRACK
from combat.rules.toys.state import Combatant, Options

# As a share of putting a toy out of the fight.
WOUND_WORTH = {"scratch": 0.08, "light": 0.2, DEEP: 0.4, INCAPACITATING: 1, DEAD: 1}
_PER_LEVEL_OF_WOUND = 0.15  # the wounded are nearer to falling, and their worst wound shows
_WORTH_A_TRY = 0.001  # Water, on a toy that nobody has yet seen shrug it off
_ANYBODY = Sheet(name="Anybody")  # stands in for a mysterious foe's defences
_known: Memo[float] = Memo()


def _as_seen(target: Combatant) -> Combatant:
    if not is_veiled(target):
        return target
    sheet = _ANYBODY.model_copy(update={"reactions": target.sheet.reactions})
    return replace(target, sheet=sheet, mysterious=False)


class Mark:
    """A target, and all that the other side can tell of it."""

    def __init__(self, target: Combatant) -> None:
        self.target = _as_seen(target)
        sheet, self.worst = self.target.sheet, TRACK.worst(target.wounds)
        attributes = sheet.attributes
        levels = sheet.trait(sheet.defence), attributes["Mobility"], attributes["Durability"]
        self.key: Hashable = (levels, self.worst, tuple(conditions_of(self.target)))


class Arm:
    """One toy's attack, as its wounds leave it."""

    def __init__(self, one: Combatant, attack: Attack) -> None:
        self._one, self.attack, self.reach = one, attack, reach_of(attack.skill)
        self._parts = involved(one, attack.skill)
        self._key = (
            gather(one, attack.skill, self._parts, attribute(one, "Dexterity")).total,
            gather(one, "Strength", self._parts).total,
            attack.type,
        )

    def worth(self, mark: Mark, options: Options, cover: int = 0) -> float:
        target, kind = mark.target, self.attack.type
        seen = target.sheet.reactions[kind] if kind in target.seen_against else None
        key = (self._key, mark.key, seen, options.roll_durability, cover)
        if (worth := _known.get(key)) is not None:
            return worth
        attempt = Attempt(self._one, self.attack, self._parts, 0, target, options, Cover(cover))
        odds = attempt.odds(side_of(self._one))
        worth = (expected(odds, WOUND_WORTH) if odds else 0) or (0 if seen else _WORTH_A_TRY)
        wounded = 1 + TRACK.rank(mark.worst) if mark.worst else 0
        return _known.keep(key, worth * (1 + _PER_LEVEL_OF_WOUND * wounded))


mark_of = once_each(Mark)


@once_each
def arms_of(one: Combatant) -> list[Arm]:
    return [Arm(one, attack) for attack in one.sheet.usable_attacks]


def gain_from_repair(target: Combatant, level: str) -> float:
    """If it holds. A freed box is worth half the wound in it."""
    return WOUND_WORTH[level] / (2 if target.is_up else 1)
