"""The rolls that a seat could still change."""

from dataclasses import dataclass

from combat.rules.deadlands.attacks.weapons import FIGHTIN
from combat.rules.deadlands.chips.latest_roll import LuckUses
from combat.rules.deadlands.chips.second_chances import why_not_reroll
from combat.rules.deadlands.state import Combatant, State
from combat.rules.engine.viewer import Viewer
from combat.rules.fudge.dice import Die, Roll
from combat.rules.powers.hooks import succeeds


@dataclass(frozen=True, kw_only=True)
class SeenOpenRoll:
    """Nothing here is more than its roller was told."""

    who: str
    number: int
    attempt: int
    trait: str
    result: int
    dice: tuple[Die, ...]
    may_reroll: bool
    luck: LuckUses
    is_clear_win: bool


def _is_clear_win(one: Combatant, roll: Roll) -> bool:
    """A hit on poor dice is not, since a wider margin would do more damage."""
    if roll.against is None or not succeeds(roll, roll.against):
        return False
    is_attack = roll.trait in (FIGHTIN, *(weapon.skill for weapon in one.sheet.weapons))
    return not is_attack or sum(die.face * die.counts for die in roll.dice) >= 0


def open_rolls(state: State, viewer: Viewer) -> tuple[SeenOpenRoll, ...]:
    if (latest := state.setting.latest_roll) is None:
        return ()
    return tuple(
        SeenOpenRoll(
            who=one.id,
            number=each.number,
            attempt=latest.attempt,
            trait=each.roll.trait,
            result=each.roll.result,
            dice=each.roll.dice,
            may_reroll=not why_not_reroll(state, one),
            luck=each.luck,
            is_clear_win=_is_clear_win(one, each.roll),
        )
        for each in latest.rolls
        if (one := state.combatants.get(each.roll.who))
        and viewer.controls(one)
        and (each.luck or not why_not_reroll(state, one))
    )
