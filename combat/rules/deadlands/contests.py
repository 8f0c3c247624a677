"""An opposed roll, such as Sneak against Perception. It is free at any time."""

from dataclasses import replace

from combat.rules.deadlands.initiative.complex_actions import why_not_target
from combat.rules.deadlands.rolls import Pool, chance_to_beat, gather, throw
from combat.rules.deadlands.ruleset import LADDER
from combat.rules.deadlands.state import Play
from combat.rules.engine.command import Preview, RollingCommand
from combat.rules.engine.events import Event, Line, fared
from combat.rules.engine.fields import Bonus, Id, Name
from combat.rules.engine.viewer import Sight
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.odds import Odds
from combat.rules.refusal import Refusal, refuse_if


class Contested(Event, kind="deadlands.contested"):
    rule = "rolls"
    whom: str

    def line(self, ladder: Ladder) -> Line:
        ours, theirs = self.rolls
        lead = ours.result - theirs.result
        verdict = "a win" if lead > 0 else "a loss" if lead else "a tie, which changes nothing"
        outcome = f"{ladder.word(ours.result)} against {ladder.word(theirs.result)}, {verdict}"
        text = f"rolls {ours.trait} against {self.whom}'s {theirs.trait}"
        return self.saying(text, outcome, fared(lead > 0))


class Contest(RollingCommand):
    do = "contest"
    trait: Name
    target: Id
    against: Name
    modifier: Bonus = 0
    advantage: Bonus = 0

    def _pool(self, play: Play) -> Pool:
        refuse_if(why_not_target(play, self.who), "who")
        refuse_if(why_not_target(play, self.target), "target")
        if self.target == self.who:
            raise Refusal("Pick someone else to roll against.", "target")
        one = play.combatants[self.who]
        return gather(play, one, self.trait, modifier=self.modifier, advantage=self.advantage)

    def _resistance(self, play: Play) -> Pool:
        """Only whoever plays the target can have its staked chips spent."""
        other = play.combatants[self.target]
        known = other if play.sender.controls(other) else replace(other, staked=())
        return gather(play, known, self.against)

    def run(self, play: Play) -> None:
        one, other = play.combatants[self.who], play.combatants[self.target]
        self.take_up_dice(play)
        ours, theirs = throw(play, self._pool(play)), throw(play, self._resistance(play))
        # A player can name any trait at any time, so the working would lay a foe's sheet open.
        cover = Contested(who=one.name, whom=other.name, rolls=(ours, theirs.bare()))
        event = cover.model_copy(update={"rolls": (ours, theirs)})
        play.tell_of_sheet(event, other, one, cover=cover)

    def preview(self, play: Play) -> Preview:
        ours, other = self._pool(play), play.combatants[self.target]
        if play.sender.sight(other) < Sight.SHEET:
            return Preview(note=f"No odds, since you do not know {other.name}'s traits.")
        theirs = self._resistance(play)
        title = " against ".join(f"{p.trait} {LADDER.word(p.level)}" for p in (ours, theirs))
        return Preview((Odds(title, chance_to_beat(ours, theirs), "to win"),))
