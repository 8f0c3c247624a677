"""A group's turn: its members who follow one another in the order, each played out in full."""

from collections.abc import Iterable

from combat.rules.engine.group_plan import GroupPlan
from combat.rules.engine.group_rules import GroupRules
from combat.rules.engine.play import Play
from combat.rules.engine.state import C, S, State
from combat.rules.groups.steps import actions_of
from combat.rules.ranked_turns.fight import R, still_to_act


class RankedGroupRules(GroupRules[C, R, S]):
    def coming(self, state: State[C, R, S]) -> Iterable[str]:
        fight = state.fight
        if fight is None or len(fight.turns) != 1:
            return ()
        return (*fight.turns, *still_to_act(state, fight))

    def play(self, play: Play[C, R, S], plan: GroupPlan) -> None:
        fight, steps = play.running, dict(plan.steps)
        while fight.round == plan.round and (who := fight.current or "") in steps:
            for action in actions_of(play, who, steps):
                action.run(play)
            if fight.current == who and play.combatants[who].is_up:
                play.game.turns.end_turn(play, who)
            del steps[who]
            play.game.turns.settle(play)
