"""The one complex action of a turn, and declaring it to those who hold."""

from dataclasses import replace
from typing import ClassVar, cast

from combat.rules.commands.wounds import why_not_alive, why_not_up
from combat.rules.deadlands.initiative import turns
from combat.rules.deadlands.initiative.intents import Intent, in_words
from combat.rules.deadlands.state import Combatant, Declaration, Play, State
from combat.rules.engine.command import OwnCommand, RollingCommand
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import Id, Sentence
from combat.rules.engine.runner import parse
from combat.rules.engine.viewer import is_unseen
from combat.rules.fudge.ladder import Ladder
from combat.rules.refusal import Refusal, refuse_if
from combat.rules.words import listed


class Declared(Event, kind="deadlands.declared"):
    rule = "holding"
    intent: Intent
    text: str = ""
    targets: tuple[str, ...] = ()

    def line(self, ladder: Ladder) -> Line:
        words = in_words(self.intent, self.text, is_aimed=bool(self.targets))
        return self.saying(f"{words} {listed(self.targets)}".strip() + "…")


class Withdrew(Event, kind="deadlands.withdrew"):
    says = "thinks better of it"
    rule = "holding"


class ActionDropped(Event, kind="deadlands.action_dropped"):
    says = "can no longer do what was declared"
    rule = "holding"


class Acted(Event, kind="deadlands.acted"):
    rule = "turns"
    memorable = True
    text: str
    target: str = ""

    def line(self, ladder: Ladder) -> Line:
        return self.saying(f"acts: {self.text}" + (f", at {self.target}" if self.target else ""))


def why_not_act(state: State, who: str) -> str | None:
    if (reason := turns.why_not_free(state, who)) or state.fight is None:
        return reason
    turn = state.fight.turns[-1]
    if turn.quick_drawn:
        return f"After a Quick Draw, only a quick attack with the {turn.quick_drawn} may follow."
    return "This turn's complex action is spent." if turn.spent else None


def why_not_act_at_leisure(state: State, who: str) -> str | None:
    """For what takes the action in a fight, but can be done freely outside one."""
    return why_not_act(state, who) if state.is_fighting(who) else why_not_up(state.combatants[who])


class ComplexAction(RollingCommand):
    turn_bound = True
    reveals: ClassVar[bool] = False
    end_turn: bool = False

    def check(self, play: Play) -> None:
        """Refuse now whatever would stop `resolve`, before any holder is asked."""
        refuse_if(why_not_act(play, self.who))

    def intent(self) -> Intent:
        raise NotImplementedError

    def resolve(self, play: Play) -> None:
        raise NotImplementedError

    def afterwards(self, play: Play) -> None:
        fight = play.running
        if self.end_turn and not fight.turns[-1].quick_drawn:
            turns.close_turn(fight)

    def aimed_at(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(who for field, who in self.named() if field != "who"))

    def declared_at(self, play: Play) -> tuple[str, ...]:
        """Whom the holders are told that it is at."""
        return self.aimed_at()

    def holders_to_ask(self, play: Play) -> tuple[str, ...]:
        # Nothing comes between a Quick Draw and its shot.
        if play.running.turns[-1].spent or not play.running.holds:
            return ()
        one, targets = play.combatants[self.who], self.declared_at(play)
        return tuple(who for who in play.running.holds if _is_asked(play, who, one, targets))

    def run(self, play: Play) -> None:
        self.check(play)
        one = play.reveal(self.who) if self.reveals else play.combatants[self.who]
        if not play.is_fighting(self.who):
            self.take_up_dice(play)
            self.resolve(play)
            return
        fight, waiting = play.running, self.holders_to_ask(play)
        if not waiting:
            self.carry_out(play)
            return
        targets = self.declared_at(play)
        command = {"do": self.do, **self.model_dump(mode="json", exclude_defaults=True)}
        declared = fight.declaration = Declaration(
            who=self.who, command=command, intent=self.intent(), targets=targets, waiting=waiting
        )
        at = [play.combatants[who] for who in targets]
        names = tuple(target.name for target in at)
        event = Declared(who=one.name, intent=declared.intent, text=declared.text, targets=names)
        play.tell(event, one, *at)

    def carry_out(self, play: Play) -> None:
        self.take_up_dice(play)
        self.resolve(play)
        self.afterwards(play)


def spend_action(play: Play, who: str) -> None:
    if play.is_fighting(who):
        turn = replace(play.running.turns[-1], spent=True, quick_drawn=None, may_call=False)
        turns.update_turn(play.running, turn)


def _is_asked(play: Play, who: str, actor: Combatant, targets: tuple[str, ...]) -> bool:
    fight = play.running
    if who not in fight.holds or not play.setting.options.declare_actions:
        return False
    holder, hold = play.combatants[who], fight.holds[who]
    if is_unseen(holder) or is_unseen(actor) or holder.is_foe == actor.is_foe:
        return False
    return {
        "always": True,
        "about": hold.about == actor.id,
        "targeted": who in targets,
        "not_this_round": hold.round != fight.round,
    }[hold.ask]


def settle_declaration(play: Play) -> bool:
    """Drop the declared action, or roll it once nobody is left to ask. True if it was rolled."""
    fight = play.running
    declared = fight.declaration
    if declared is None:
        return False
    fight.declaration = None
    if fight.current != declared.who:
        return False
    actor = play.combatants[declared.who]
    action = cast("ComplexAction", parse(play.game, declared.command))
    if not _still_stands(play, action):
        play.tell(ActionDropped(who=actor.name), actor)
        return False
    targets = action.declared_at(play)
    waiting = tuple(w for w in declared.waiting if _is_asked(play, w, actor, targets))
    if waiting:
        fight.declaration = replace(declared, targets=targets, waiting=waiting)
        return False
    action.carry_out(play)
    return True


def _still_stands(play: Play, action: ComplexAction) -> bool:
    if not all(who in play.combatants for who in action.aimed_at()):
        return False
    try:
        action.check(play)
    except Refusal:
        return False
    return True


def why_not_target(state: State, who: str) -> str | None:
    return why_not_alive(state.combatants[who])


class Act(ComplexAction):
    """Any complex action that the table has no rule for."""

    do = "act"
    text: Sentence
    target: Id | None = None

    def check(self, play: Play) -> None:
        super().check(play)
        refuse_if(self.target and why_not_target(play, self.target), "target")

    def intent(self) -> Intent:
        return "act"

    def resolve(self, play: Play) -> None:
        spend_action(play, self.who)
        one, at = play.combatants[self.who], [play.combatants[who] for who in self.aimed_at()]
        play.tell(Acted(who=one.name, text=self.text, target=at[0].name if at else ""), one, *at)


class Withdraw(OwnCommand):
    do = "withdraw"
    turn_bound = True

    def run(self, play: Play) -> None:
        declared, one = play.running.declaration, play.combatants[self.who]
        if declared is None or declared.who != self.who:
            raise Refusal(f"{one.name} has declared nothing.")
        play.running.declaration = None
        if (plan := play.running.group_plan) and self.who in plan.steps:
            play.running.group_plan = None
        play.tell(Withdrew(who=one.name), one)
