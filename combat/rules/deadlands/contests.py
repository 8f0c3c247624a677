"""An opposed roll, with Advantages."""

from combat.rules.commands import contest_events, contests
from combat.rules.deadlands.rolls import Pool, gather, throw
from combat.rules.deadlands.state import Combatant, Play
from combat.rules.engine.fields import Bonus
from combat.rules.fudge.dice import Roll
from combat.rules.fudge.odds import Spread, regroup


class Contested(contest_events.Contested, kind="deadlands.contested"):
    """As the first release saved it."""


class Contest(contests.Contest):
    repeated = (*contests.Contest.repeated, "advantage")
    advantage: Bonus = 0

    def _pool(self, play: Play, one: Combatant) -> Pool:
        return gather(play, one, self.trait, modifier=self.modifier, advantage=self.advantage)

    def throw(self, play: Play) -> Roll:
        return throw(play, self._pool(play, play.combatants[self.who]))

    def falls(self, play: Play, one: Combatant) -> Spread:
        return regroup(self._pool(play, one).falls(), lambda fall: fall.result)
