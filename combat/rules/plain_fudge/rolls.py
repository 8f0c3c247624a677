"""Everything that goes into a roll: the worst wound, conditions and Fudge points."""

from dataclasses import replace

from combat.rules.commands import checks
from combat.rules.engine.fields import Bonus
from combat.rules.engine.pool import Pool, pool_of
from combat.rules.fudge.dice import Modifier, Roll
from combat.rules.fudge.odds import Odds
from combat.rules.fudge.track import wound_label
from combat.rules.plain_fudge.state import Combatant, Play
from combat.rules.powers.modifiers import roll_terms


def gather(one: Combatant, trait: str, *extras: Modifier) -> Pool:
    """The roll that it would make now."""
    sheet = one.sheet
    trait, level = sheet.trait(trait)
    if worst := sheet.ruleset.track.worst(one.wounds):
        extras += (Modifier(wound_label(worst), sheet.penalties[worst]),)
    extras += (*roll_terms(one, trait).modifiers, Modifier("Fudge point", one.boost))
    return pool_of(one.id, trait, level, extras)


def without_boost(one: Combatant) -> Combatant:
    return replace(one, boost=0) if one.boost else one


def throw(play: Play, pool: Pool, against: int | None = None) -> Roll:
    """It uses up the Fudge points that were put on it."""
    play.put(without_boost(play.combatants[pool.who]))
    return pool.throw(play, against)


class Check(checks.Check):
    """It is free, at any time."""

    advantage: Bonus = 0  # so that one program can send checks to any game

    def _pool(self, play: Play) -> Pool:
        one = play.combatants[self.who]
        modifier = Modifier("modifier", self.modifier)
        return gather(without_boost(one) if self.secret else one, self.trait, modifier)

    def throw(self, play: Play, difficulty: int) -> checks.Checked:
        pool = self._pool(play)
        roll = pool.throw(play, difficulty) if self.secret else throw(play, pool, difficulty)
        name = play.combatants[self.who].name
        return checks.Checked(who=name, rolls=(roll,), success=checks.meets(roll))

    def odds(self, play: Play, difficulty: int) -> Odds:
        return self._pool(play).odds(play.game.ruleset.ladder, difficulty)
