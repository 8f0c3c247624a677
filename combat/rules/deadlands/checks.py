"""A trait against a difficulty. It is free at any time."""

from dataclasses import replace

from combat.rules.commands import checks
from combat.rules.deadlands.rolls import EXTRA_EFFECT_MARGIN, Pool, gather, margin, throw
from combat.rules.deadlands.state import Play
from combat.rules.engine.events import Line
from combat.rules.engine.fields import Bonus, OptionalName
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.odds import Band, Odds, chance_that


class Checked(checks.Checked, kind="deadlands.checked"):
    took_time: bool = False
    extra_effect: str = ""
    effect_happened: bool = False

    def line(self, ladder: Ladder) -> Line:
        remarks = ["Twice the time: one level easier."] if self.took_time else []
        if self.extra_effect:
            happens = "happens" if self.effect_happened else "does not happen"
            remarks.append(f"The Extra Effect {happens}: {self.extra_effect}")
        line = super().line(ladder)
        return replace(line, detail=" ".join([line.detail, *remarks]).strip())


class Check(checks.Check):
    advantage: Bonus = 0
    take_time: bool = False
    extra_effect: OptionalName = ""

    def _pool(self, play: Play) -> Pool:
        one = play.combatants[self.who]
        if self.secret:  # a staked chip waits for a roll that its player sees
            one = replace(one, staked=())
        return gather(play, one, self.trait, modifier=self.modifier, advantage=self.advantage)

    def throw(self, play: Play, difficulty: int) -> Checked:
        difficulty -= self.take_time
        roll = throw(play, self._pool(play), difficulty)
        by = margin(roll, difficulty)
        return Checked(
            who=play.combatants[self.who].name,
            rolls=(roll,),
            success=by is not None,
            took_time=self.take_time,
            extra_effect=self.extra_effect,
            effect_happened=bool(self.extra_effect) and (by or 0) >= EXTRA_EFFECT_MARGIN,
        )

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
