"""What conditions do to turns. A game's turn order calls these."""

from collections.abc import Iterable

from combat.rules.commands.conditions import end_condition
from combat.rules.commands.fights import RoundBegan
from combat.rules.engine.events import Event
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.put_off import PutOff
from combat.rules.engine.state import Combatant
from combat.rules.powers.effects import suffer
from combat.rules.powers.hooks import Blow, Source
from combat.rules.powers.modifiers import conditions_of, is_stunned, public_name
from combat.rules.powers.resisting import resists
from combat.rules.powers.waiting import put_off

MOST_ROUNDS_UNPLAYED = 10  # in one command


class PassedOver(Event, kind="passed_over"):
    says = "is {condition}, and loses the turn"
    rule = "conditions"
    condition: str = "stunned"


def start_turn(play: AnyPlay, who: str) -> None:
    """Once a round: every roll to shake a condition off, and then what the rest do each turn.

    Only the conditions that the turn began with act, so those that give each other come to rest.
    """
    if play.combatants[who].put_off and put_off(play, who, PutOff(step="turn_start")):
        return
    for name in [c.name for c in play.combatants[who].conditions if c.shake_off]:
        if not put_off(play, who, PutOff(step="shake_off", name=name)):
            shake_off(play, who, name)
    if not (play.combatants[who].put_off and put_off(play, who, PutOff(step="each_turn"))):
        suffer_each_turn(play, who)


def shake_off(play: AnyPlay, who: str, name: str) -> None:
    """Nothing happens if it has ended already."""
    roll = next((c.shake_off for c in play.combatants[who].conditions if c.name == name), None)
    if roll and resists(play, who, roll, name, shaking_off=True):
        end_condition(play, who, name)


def suffer_each_turn(play: AnyPlay, who: str) -> None:
    one, blows = play.combatants[who], list[Blow]()
    for condition in conditions_of(one):
        if condition.each_turn and _still_has(play.combatants[who], condition.name):
            source = Source(public_name(one, condition), name_on_sheet=condition.name)
            blows += suffer(play, who, condition.each_turn, source)
    if blows:
        play.game.wounds.after_blows(play, who, blows)


def _still_has(one: Combatant, name: str) -> bool:
    return any(condition.name == name for condition in conditions_of(one))


def loses_turn(play: AnyPlay, who: str) -> bool:
    """Whether whoever has the turn is stunned, which is then told. The game closes the turn."""
    one = play.combatants[who]
    if one.is_up and is_stunned(one) and not one.put_off:  # they may yet shake it off
        name = next(public_name(one, c) for c in reversed(conditions_of(one)) if c.stunned)
        play.tell(PassedOver(who=one.name, condition=name or "stunned"), one)
        return True
    return False


def _may_come_round(one: Combatant) -> bool:
    """Whether it is not stunned, or could stop being so without anyone's help."""
    conditions = conditions_of(one)
    ended = any(effect.end_condition for c in conditions for effect in c.each_turn)
    return ended or all(c.rounds or c.seconds or c.shake_off for c in conditions if c.stunned)


def is_worth_another_round(play: AnyPlay, fighters: Iterable[Combatant]) -> bool:
    """If not, the round stands still with no current turn, as it does when nobody is up."""
    begun = sum(isinstance(told.event, RoundBegan) for told in play.told)
    return begun < MOST_ROUNDS_UNPLAYED and any(o.is_up and _may_come_round(o) for o in fighters)
