"""What the one whose turn it is may do, for a seat that controls them."""

from combat.rules.deadlands.initiative.holds import why_not_hold
from combat.rules.deadlands.moving import why_not_move
from combat.rules.deadlands.perception.action_options import (
    ActionOption,
    AttackOption,
    DrawOption,
    HexOption,
    StrikeOption,
    action_options,
)
from combat.rules.deadlands.perception.advice import Advice, Adviser
from combat.rules.deadlands.state import Fight, Habit, State
from combat.rules.engine.advice import MoveCloser, Wait
from combat.rules.engine.viewer import Viewer
from combat.rules.value import Value

_NO_HABIT = Habit(weapon="", mode="", target="")


class SeenTurn(Value):
    who: str
    options: tuple[ActionOption, ...]  # those that are open
    barred: tuple[str, ...]  # why the others are not
    advice: Advice | None  # None leaves only the end of the turn
    wise_quick_draws: frozenset[str]  # by weapon
    habit: Habit
    follows_quick_draw: bool
    may_call_snap_shot: bool
    pace: float
    why_not_hold: str | None
    why_not_move: str | None

    @property
    def lacks_attack(self) -> bool:
        """Whether the best that the advice has found is a hex, bare hands, a walk or a wait."""
        choice = self.advice and self.advice.choice
        if choice == StrikeOption():
            return self.habit.mode != "strike"
        if isinstance(choice, MoveCloser):
            return not any(isinstance(way, AttackOption) and way.weapon for way in self.options)
        return isinstance(choice, HexOption | Wait)


def see_turn(state: State, fight: Fight, viewer: Viewer) -> SeenTurn:
    playing = fight.turns[-1]
    one = state.combatants[playing.who]
    considered = list(action_options(state, one, viewer))
    options = tuple(option for option, why_not in considered if not why_not)
    adviser = Adviser(state, one)
    draws = (option for option in options if isinstance(option, DrawOption))
    return SeenTurn(
        who=one.id,
        options=options,
        barred=tuple(sorted({why_not for _, why_not in considered if why_not})),
        advice=adviser.best(options),
        wise_quick_draws=frozenset(d.weapon for d in draws if adviser.is_quick_draw_wise(d)),
        habit=one.habit or _NO_HABIT,
        follows_quick_draw=bool(playing.quick_drawn),
        may_call_snap_shot=playing.may_call,
        pace=one.pace,
        why_not_hold=why_not_hold(state, one.id),
        why_not_move=why_not_move(state, one.id),
    )
