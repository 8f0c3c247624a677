"""Whose turn it is: down the order of Mobility, two actions each."""

from combat.rules.commands.fights import TurnEnded, next_round, why_not_turn
from combat.rules.powers.turn_start import is_worth_another_round, loses_turn, start_turn
from combat.rules.refusal import refuse_if
from combat.rules.toys.ruleset import ACTIONS
from combat.rules.toys.state import Combatant, Fight, Play, State


def _place(one: Combatant) -> tuple[int, int, int]:
    levels = one.sheet.attributes
    return -levels["Mobility"], -levels["Dexterity"], one.joined


def _can_take_turn(state: State, fight: Fight, who: str) -> bool:
    return state.combatants[who].is_up and not fight.is_surprised(who)


def still_to_act(state: State, fight: Fight) -> list[str]:
    return [who for who in fight.waiting if _can_take_turn(state, fight, who)]


def actions_left(state: State, who: str) -> int:
    """This round. Those not used by the end of a turn are lost."""
    fight = state.fight
    if fight and (who in fight.turns or who in fight.waiting) and _can_take_turn(state, fight, who):
        return ACTIONS - fight.spent.get(who, 0)
    return 0


def _begin_turn(play: Play, who: str) -> None:
    fight = play.running
    if who in fight.waiting:
        start_turn(play, who)
    fight.waiting = tuple([other for other in fight.waiting if other != who])
    fight.turns = (*[other for other in fight.turns if other != who], who)
    fight.turns_begun += 1


def close_turn(fight: Fight) -> None:
    fight.turns = fight.turns[:-1]


def end_turn(play: Play, who: str) -> None:
    refuse_if(why_not_turn(play, who))
    play.tell(TurnEnded(who=play.combatants[who].name), play.combatants[who])
    close_turn(play.running)


def give_turn(play: Play, who: str) -> None:
    """With the actions that it has not used, or afresh. The turn being played goes on after."""
    fight = play.running
    if fight.spent.get(who, 0) >= ACTIONS:
        fight.spent = {**fight.spent, who: 0}
    fight.surprised = tuple(other for other in fight.surprised if other != who)
    _begin_turn(play, who)


def drop_the_fallen(play: Play) -> None:
    """Leaving gives up a place in the order. Going down only ends a turn."""
    fight = play.running
    members = set(fight.members)
    if not members.issuperset(fight.order):
        fight.order = tuple(who for who in fight.order if who in members)
        fight.waiting = tuple(who for who in fight.waiting if who in members)
    fight.turns = tuple([w for w in fight.turns if w in members and _can_take_turn(play, fight, w)])
    if not fight.spent.keys() <= play.combatants.keys():
        fight.spent = {who: used for who, used in fight.spent.items() if who in play.combatants}


def _open_round(play: Play, fight: Fight) -> None:
    standing = sorted((one for one in play.fighters() if one.is_up), key=_place)
    fight.order = fight.waiting = tuple(one.id for one in standing)
    fight.ordered_for, fight.spent = fight.round, {}


def _keeps_turn(play: Play, fight: Fight) -> bool:
    """Whether a turn is left, once those of the stunned and of the newly fallen are closed."""
    while (who := fight.current) and (not play.combatants[who].is_up or loses_turn(play, who)):
        close_turn(fight)
    return bool(fight.turns)


def move_on(play: Play) -> None:
    """If nobody has the turn, find who does. With nobody able, the round stands still."""
    fight = play.running
    while not _keeps_turn(play, fight):
        if fight.ordered_for != fight.round:
            _open_round(play, fight)
        if who := next((w for w in fight.waiting if _can_take_turn(play, fight, w)), None):
            fight.waiting = fight.waiting[fight.waiting.index(who) :]
            _begin_turn(play, who)
        elif is_worth_another_round(play, play.fighters()):
            next_round(play)
        else:
            return
