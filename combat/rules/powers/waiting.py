"""Who is waited for when they must resist, and what is put off until they have rolled.

Only their own part waits. Everyone else plays on, but they take no turn until it is settled.
"""

from dataclasses import replace
from typing import NamedTuple

from combat.rules.engine.play import AnyPlay
from combat.rules.engine.put_off import PutOff
from combat.rules.engine.state import Combatant
from combat.rules.engine.viewer import FORECASTER, is_out_of_sight
from combat.rules.fudge.ladder import Ladder
from combat.rules.powers.model import Resistance

MOST_PUT_OFF = 20  # for one combatant. Past it, rolls are made at once


class RollWanted(NamedTuple):
    trait: str
    difficulty: int  # or the result that an opposed roll must reach


def is_waited_for(play: AnyPlay, one: Combatant) -> bool:
    """Whether or not they hold a chip, since a wait would otherwise give that away."""
    if not (play.setting.options.own_resistance and one.seat) or play.sender is FORECASTER:
        return False
    return not (one.status == "dead" or one.group or is_out_of_sight(one) or play.is_backstage)


def put_off(play: AnyPlay, who: str, step: PutOff) -> bool:
    """False if it must happen now. The user of a power is there already, with their dice."""
    one = play.combatants[who]
    if who == step.user or not is_waited_for(play, one) or len(one.put_off) >= MOST_PUT_OFF:
        return False
    play.put(replace(one, put_off=(*one.put_off, replace(step, at=play.setting.clock))))
    return True


def _resistance(one: Combatant, step: PutOff) -> Resistance | None:
    if step.step == "shake_off":
        return next((c.shake_off for c in one.conditions if c.name == step.name), None)
    return step.effects[0].resist if step.effects else None


def roll_wanted(one: Combatant, ladder: Ladder) -> RollWanted | None:
    """The roll that their first step waits for, if it has one."""
    if not one.put_off:
        return None
    if opposed := one.put_off[0].opposed:
        return RollWanted(one.sheet.trait(opposed[0])[0], opposed[1])
    if (roll := _resistance(one, one.put_off[0])) is None:
        return None
    return RollWanted(one.sheet.trait(roll.trait)[0], ladder.level(roll.difficulty))
