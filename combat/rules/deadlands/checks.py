"""A trait against a difficulty. It is free at any time."""

from combat.rules.core import checks
from combat.rules.core.fields import Bonus, OptionalName
from combat.rules.deadlands.rolls import EXTRA_EFFECT_MARGIN, Pool, gather, margin, throw
from combat.rules.deadlands.state import Play
from combat.rules.fudge.odds import Band, Odds, chance_that


class Check(checks.Check):
    advantage: Bonus = 0
    take_time: bool = False
    extra_effect: OptionalName = ""

    def _pool(self, play: Play) -> Pool:
        one = play.combatants[self.who]
        return gather(play, one, self.trait, modifier=self.modifier, advantage=self.advantage)

    def throw(self, play: Play, difficulty: int) -> checks.Checked:
        difficulty -= self.take_time
        roll = throw(play, self._pool(play), difficulty)
        by = margin(roll, difficulty)
        remarks = ["Twice the time: one level easier."] if self.take_time else []
        if self.extra_effect:
            happens = "happens" if (by or 0) >= EXTRA_EFFECT_MARGIN else "does not happen"
            remarks.append(f"The Extra Effect {happens}: {self.extra_effect}")
        name = play.combatants[self.who].name
        remark = " ".join(remarks)
        return checks.Checked(who=name, rolls=(roll,), success=by is not None, remark=remark)

    def odds(self, play: Play, difficulty: int) -> Odds:
        difficulty -= self.take_time
        pool = self._pool(play)
        if not self.extra_effect:
            return pool.odds(difficulty)
        success = pool.chance(difficulty)
        extra = chance_that(
            pool.falls(), lambda fall: (margin(fall, difficulty) or 0) >= EXTRA_EFFECT_MARGIN
        )
        bands = (
            Band("miss", "Failure", 1 - success),
            Band("none", "Success", success - extra),
            Band("extra", "Extra Effect", extra),
        )
        return Odds(pool.title(difficulty), success, bands=bands)
