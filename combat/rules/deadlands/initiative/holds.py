"""Holding an action, and using it: to interrupt, or to step in."""

from dataclasses import replace
from fractions import Fraction

from combat.rules.deadlands import state as held
from combat.rules.deadlands.initiative import turns
from combat.rules.deadlands.initiative.ask_me import AskMe
from combat.rules.deadlands.rolls import chance_to_beat, gather, throw
from combat.rules.deadlands.state import Fight, Play, State, Turn
from combat.rules.engine.command import OwnCommand, Preview, RollingCommand
from combat.rules.engine.events import Event, Line, fared
from combat.rules.engine.fields import Id
from combat.rules.engine.viewer import Sight, Viewer, is_unseen
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.odds import Odds
from combat.rules.playing_cards import RED_JOKER
from combat.rules.refusal import Refusal, refuse_if

_WHEN = {
    "always": "about every action",
    "targeted": "only as the target",
    "not_this_round": "nothing more this round",
}


class Held(Event, kind="deadlands.held"):
    says = "holds the action"
    rule = "holding"


class Interrupted(Event, kind="deadlands.interrupted"):
    rule = "holding"
    whom: str
    won: bool

    def line(self, ladder: Ladder) -> Line:
        if not self.rolls:
            return self.saying(f"interrupts {self.whom}", "the Red Joker needs no roll", "good")
        results = " against ".join(ladder.word(roll.result) for roll in self.rolls)
        text = f"interrupts {self.whom}" if self.won else f"is too slow to interrupt {self.whom}"
        return self.saying(text, results, fared(self.won))


class Passed(Event, kind="deadlands.passed"):
    says = "passes, and keeps holding"
    rule = "holding"


class SteppedIn(Event, kind="deadlands.stepped_in"):
    says = "will step in after this turn"
    rule = "holding"


class GaveStandingAnswer(Event, kind="deadlands.gave_standing_answer"):
    rule = "holding"
    ask: AskMe
    about: str = ""

    def line(self, ladder: Ladder) -> Line:
        when = f"only about {self.about}" if self.ask == "about" else _WHEN[self.ask]
        return self.saying(f"will be asked {when}")


def why_not_hold(state: State, who: str) -> str | None:
    if (reason := turns.why_not_free(state, who)) or state.fight is None:
        return reason
    if state.fight.turns[-1].from_hold:
        return "A turn gained from a hold cannot be held again."
    return "The complex action is already spent." if state.fight.turns[-1].spent else None


def why_not_step_in(state: State, who: str) -> str | None:
    if state.fight is None or who not in state.fight.holds:
        return f"{state.combatants[who].name} is not holding."
    return None if state.fight.turns else "Nobody is taking a turn just now."


def why_not_interrupt(state: State, who: str, viewer: Viewer) -> str | None:
    if (reason := why_not_step_in(state, who)) or state.fight is None:
        return reason
    turn = state.fight.turns[-1]
    acting = state.combatants[turn.who]
    if not viewer.sight(acting):
        return "There is nobody in sight to interrupt."
    return f"{acting.name} has already acted." if turn.spent else None


def chance_to_interrupt(state: State, fight: Fight, who: str, viewer: Viewer) -> Fraction | None:
    """None where it would give away the other's Agility. Their chips are always left out."""
    if fight.card_of(who) == RED_JOKER:
        return Fraction(1)
    other = state.combatants[fight.turns[-1].who]
    if viewer.sight(other) < Sight.SHEET:
        return None
    other = other if viewer.controls(other) else replace(other, staked=())
    ours = gather(state, state.combatants[who], "Agility")
    return chance_to_beat(ours, gather(state, other, "Agility"))


def _follow(fight: Fight, who: str) -> None:
    turns.drop_hold(fight, who)
    turn = fight.turns[-1]
    turns.update_turn(fight, replace(turn, followers=(*turn.followers, who)))


class Hold(OwnCommand):
    do = "hold"
    turn_bound = True

    def run(self, play: Play) -> None:
        refuse_if(why_not_hold(play, self.who))
        fight, one = play.running, play.combatants[self.who]
        fight.holds = {**fight.holds, self.who: held.Hold()}
        fight.acted = tuple(who for who in fight.acted if who != self.who)
        fight.held += (self.who,)
        play.tell(Held(who=one.name), one)
        turns.close_turn(fight)


class Interrupt(RollingCommand):
    do = "interrupt"
    turn_bound = True

    def run(self, play: Play) -> None:
        refuse_if(why_not_interrupt(play, self.who, play.sender))
        fight, holder = play.running, play.reveal(self.who)
        other = play.combatants[fight.turns[-1].who]
        self.take_up_dice(play)
        rolls = []
        if fight.card_of(self.who) != RED_JOKER:
            rolls = [throw(play, gather(play, one, "Agility")) for one in (holder, other)]
        won = not rolls or rolls[0].result > rolls[1].result
        play.tell(
            Interrupted(who=holder.name, whom=other.name, won=won, rolls=rolls), holder, other
        )
        if won:
            fight.declaration = None
            turns.begin_turn(fight, Turn(who=self.who, from_hold=True))
        else:
            _follow(fight, self.who)

    def preview(self, play: Play) -> Preview:
        refuse_if(why_not_interrupt(play, self.who, play.sender))
        chance = chance_to_interrupt(play, play.running, self.who, play.sender)
        return Preview(() if chance is None else (Odds("Agility", chance, "to act first"),))


class Pass(OwnCommand):
    do = "pass"
    turn_bound = True

    def run(self, play: Play) -> None:
        declared, one = play.running.declaration, play.combatants[self.who]
        if declared is None or self.who not in declared.waiting:
            raise Refusal(f"{one.name} is not being asked to interrupt.")
        waiting = tuple(who for who in declared.waiting if who != self.who)
        play.running.declaration = replace(declared, waiting=waiting)
        play.tell(Passed(who=one.name), one)


class StepIn(OwnCommand):
    do = "step_in"
    turn_bound = True

    def run(self, play: Play) -> None:
        refuse_if(why_not_step_in(play, self.who))
        _follow(play.running, self.who)
        play.tell(SteppedIn(who=play.combatants[self.who].name), play.combatants[self.who])


class StandingAnswer(OwnCommand):
    """When to be asked, for as long as this hold lasts."""

    do = "standing_answer"
    ask: AskMe
    target: Id | None = None  # whom `about` means

    def run(self, play: Play) -> None:
        fight, one = play.running, play.combatants[self.who]
        if self.who not in fight.holds:
            raise Refusal(f"{one.name} is not holding.")
        if self.ask == "about" and not self.target:
            raise Refusal("Name the combatant to be asked about.", "target")
        about = self.target if self.ask == "about" else None
        hold = held.Hold(ask=self.ask, about=about, round=fight.round)
        fight.holds = {**fight.holds, self.who: hold}
        other = play.combatants[about] if about else None
        event = GaveStandingAnswer(who=one.name, ask=self.ask, about=other.name if other else "")
        play.confide(event, *((one, other) if other and is_unseen(other) else (one,)))
