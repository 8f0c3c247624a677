"""Going down the order. A game says how fighters rank, and keeps count of what each has done."""

from collections.abc import Iterable, Sequence

from combat.rules.commands.fights import TurnEnded, next_round, why_not_turn
from combat.rules.commands.grabs import loosen_grips
from combat.rules.engine.hooks import TurnOrder
from combat.rules.engine.play import AnyPlay, Play
from combat.rules.engine.state import C, S, State
from combat.rules.engine.validation import Problem, each, strangers
from combat.rules.powers.turn_start import is_worth_another_round, loses_turn, start_turn
from combat.rules.ranked_turns.fight import R, RankedFight, can_take_turn
from combat.rules.refusal import refuse_if


class RankedOrder(TurnOrder[C, R, S]):
    def rank(self, one: C) -> tuple[int, ...]:
        """The highest goes first. Equals go in order of joining."""
        raise NotImplementedError

    def clear_round(self, fight: R) -> None:
        """Forget what was done in the last one."""

    def renew_turn(self, fight: R, who: str) -> None:
        """Before the GM gives the turn to someone who may have used theirs up."""

    def settle(self, play: Play[C, R, S]) -> None:
        loosen_grips(play)
        if play.fight:
            self.find_turn(play, play.fight)
            loosen_grips(play)  # again, for what conditions did as turns began

    def find_turn(self, play: Play[C, R, S], fight: R) -> None:
        """If nobody has the turn, find who does. With nobody able, the round stands still."""
        _drop_the_fallen(play, fight)
        while not _keeps_turn(play, fight):
            if fight.ordered_for != fight.round:
                self._open_round(play, fight)
            if who := next((w for w in fight.waiting if can_take_turn(play, fight, w)), None):
                fight.waiting = fight.waiting[fight.waiting.index(who) :]
                _begin_turn(play, fight, who)
            elif is_worth_another_round(play, play.fighters()):
                next_round(play)
            else:
                return

    def _open_round(self, play: Play[C, R, S], fight: R) -> None:
        standing = sorted(
            (one for one in play.fighters() if one.is_up), key=self.rank, reverse=True
        )
        fight.order = fight.waiting = tuple(one.id for one in standing)
        fight.ordered_for = fight.round
        self.clear_round(fight)

    def end_turn(self, play: Play[C, R, S], who: str) -> None:
        refuse_if(why_not_turn(play, who))
        play.tell(TurnEnded(who=play.combatants[who].name), play.combatants[who])
        play.running.close_turn()

    def give_turn(self, play: Play[C, R, S], who: str) -> None:
        """The turn being played goes on after."""
        fight = play.running
        self.renew_turn(fight, who)
        fight.surprised = tuple(other for other in fight.surprised if other != who)
        _begin_turn(play, fight, who)

    def order(self, state: State[C, R, S]) -> Sequence[str]:
        return state.fight.order if state.fight else ()

    def problems(self, state: State[C, R, S]) -> Iterable[Problem]:
        if state.fight is None:
            return ()
        named = each(state.fight.waiting, "fight", "waiting")
        return strangers(state, named + each(state.fight.turns, "fight", "turns"))


def _begin_turn(play: AnyPlay, fight: RankedFight, who: str) -> None:
    if who in fight.waiting:
        start_turn(play, who)
    fight.waiting = tuple([other for other in fight.waiting if other != who])
    fight.turns = (*[other for other in fight.turns if other != who], who)
    fight.turns_begun += 1


def _drop_the_fallen(play: AnyPlay, fight: RankedFight) -> None:
    """Leaving gives up a place in the order. Going down only ends a turn."""
    members = set(fight.members)
    if not members.issuperset(fight.order):
        fight.order = tuple(who for who in fight.order if who in members)
        fight.waiting = tuple(who for who in fight.waiting if who in members)
    fight.turns = tuple([w for w in fight.turns if w in members and can_take_turn(play, fight, w)])


def _keeps_turn(play: AnyPlay, fight: RankedFight) -> bool:
    """Whether a turn is left, once those of the stunned and of the newly fallen are closed."""
    while (who := fight.current) and (not play.combatants[who].is_up or loses_turn(play, who)):
        fight.close_turn()
    return bool(fight.turns)
