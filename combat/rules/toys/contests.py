"""An opposed roll, which the roller's hurt parts can weigh on."""

from combat.rules.commands import contests
from combat.rules.engine.list_fields import Names
from combat.rules.engine.pool import Pool
from combat.rules.fudge.dice import BASE_DICE, Modifier, Roll
from combat.rules.fudge.odds import Spread, dice, regroup
from combat.rules.toys.characters.body_parts import involved
from combat.rules.toys.rolls import gather
from combat.rules.toys.state import Combatant, Play


class Contest(contests.Contest):
    repeated = (*contests.Contest.repeated, "parts")
    parts: Names = ()  # besides those that the skill lists

    def _pool(self, one: Combatant) -> Pool:
        parts = involved(one, self.trait, self.parts)
        return gather(one, self.trait, parts, Modifier("modifier", self.modifier))

    def throw(self, play: Play) -> Roll:
        return self._pool(play.combatants[self.who]).throw(play)

    def falls(self, play: Play, one: Combatant) -> Spread:
        total = self._pool(one).total
        return regroup(dice(BASE_DICE), lambda faces: total + faces)
