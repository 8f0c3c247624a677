"""Whose turn it is: down the cards, with interrupted turns stacked under the one being played."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from combat.rules.commands.fights import TurnEnded, next_round, why_not_turn
from combat.rules.deadlands.state import Fight, Place, Play, State, Turn
from combat.rules.powers.modifiers import is_stunned
from combat.rules.powers.turn_start import is_worth_another_round, loses_turn, start_turn
from combat.rules.refusal import Refusal, refuse_if


def card_order(state: State) -> list[tuple[Place, str]]:
    """Those whose cards are face up, first to last."""
    hands = state.fight.hands if state.fight else ()
    shown = [hand for hand in hands if hand.shown]
    return sorted([(h.place(state.combatants[who]), who) for h in shown for who in h.members])


def still_to_act(state: State, fight: Fight) -> list[tuple[Place, str]]:
    """Those whose cards have yet to come up this round."""
    out = {*fight.acted, *(fight.surprised if fight.round == 1 else ())}
    return [
        (place, who)
        for place, who in card_order(state)
        if (fight.reached is None or place > fight.reached or who in fight.moved_up)
        and who not in out
        and state.combatants[who].is_up
    ]


def why_not_free(state: State, who: str) -> str | None:
    """It must be this combatant's turn, with no action waiting on the holders."""
    if state.fight and state.fight.declaration and state.fight.current == who:
        return "The declared action is waiting for the holders. It can be withdrawn."
    return why_not_turn(state, who)


def update_turn(fight: Fight, turn: Turn) -> None:
    fight.turns = (*fight.turns[:-1], turn)


def drop_hold(fight: Fight, who: str) -> None:
    if who in fight.holds:
        fight.holds = {holder: hold for holder, hold in fight.holds.items() if holder != who}


def begin_turn(fight: Fight, turn: Turn) -> None:
    drop_hold(fight, turn.who)
    is_first = turn.who not in fight.acted and turn.who not in fight.held
    fight.turns += (replace(turn, is_opening=True) if is_first else turn,)
    fight.turns_begun += 1
    fight.moved_up = tuple(who for who in fight.moved_up if who != turn.who)
    if turn.who not in fight.acted:
        fight.acted += (turn.who,)


def open_turn(play: Play) -> bool:
    """Let conditions act on the turn being played. True if that has put an end to it."""
    fight = play.running
    if not fight.turns:
        return False
    turn = fight.turns[-1]
    if turn.is_opening:
        update_turn(fight, replace(turn, is_opening=False))
        start_turn(play, turn.who)
    if not play.combatants[turn.who].is_up or loses_turn(play, turn.who):
        close_turn(fight)
        return True
    return False


def _begin_followers(fight: Fight, followers: Sequence[str]) -> None:
    if followers:
        begin_turn(fight, Turn(who=followers[0], from_hold=True, followers=tuple(followers[1:])))


def close_turn(fight: Fight) -> None:
    followers = fight.turns[-1].followers
    fight.turns = fight.turns[:-1]
    _begin_followers(fight, followers)


def end_turn(play: Play, who: str) -> None:
    refuse_if(why_not_free(play, who))
    play.tell(TurnEnded(who=play.combatants[who].name), play.combatants[who])
    close_turn(play.running)


def give_turn(play: Play, who: str) -> None:
    """As if it had won an interrupt: the turn being played goes on afterwards."""
    fight = play.running
    if fight.stage != "turns":
        raise Refusal("There are no turns until the cards are face up.")
    fight.declaration = fight.group_plan = None
    fight.surprised = tuple(other for other in fight.surprised if other != who)
    _keep_only(fight, lambda other: other != who)
    begin_turn(fight, Turn(who=who))


def _keep_only(fight: Fight, stays: Callable[[str], bool]) -> None:
    """Take others out of the turns. Whoever was to follow them still gets to act."""
    turns, orphans = [], list[str]()
    for turn in fight.turns:
        followers = (*filter(stays, turn.followers), *orphans)
        if stays(turn.who):
            changed = followers != turn.followers
            turns.append(replace(turn, followers=followers) if changed else turn)
            orphans = []
        else:
            orphans = list(followers)
    fight.turns = tuple(turns)
    _begin_followers(fight, orphans)


def drop_the_fallen(play: Play) -> None:
    """Going down, leaving or being surprised ends a turn and loses a hold. A stun loses one too."""
    fight = play.running
    able = set(fight.members).difference(fight.surprised if fight.round == 1 else ())

    def is_standing(who: str) -> bool:
        return who in able and play.combatants[who].is_up

    for who in [
        who for who in fight.holds if not is_standing(who) or is_stunned(play.combatants[who])
    ]:
        drop_hold(fight, who)
    _keep_only(fight, is_standing)
    fight.moved_up = tuple(filter(is_standing, fight.moved_up))
    if not set(fight.acted) <= play.combatants.keys():
        fight.acted = tuple(who for who in fight.acted if who in play.combatants)


def move_on(play: Play) -> bool:
    """If nobody has the turn, find who does. True if a round ended and there is more to settle."""
    fight = play.running
    if fight.stage != "turns" or fight.turns:
        return False
    if coming := still_to_act(play, fight):
        place, who = coming[0]
        fight.reached = max(place, fight.reached or place)
        begin_turn(fight, Turn(who=who))
        return False
    if not is_worth_another_round(play, (play.combatants[who] for _, who in card_order(play))):
        return False
    next_round(play)
    fight.reached, fight.acted, fight.held, fight.moved_up = None, (), (), ()
    if fight.round - fight.dealt_in_round >= play.setting.options.deal_every:
        fight.stage = "deal"
    return True
