"""What a repair needs: who may do it, with what, for how long, and the roll at its end."""

from dataclasses import dataclass, replace
from math import ceil

from combat.rules.commands.fights import why_not_turn
from combat.rules.commands.wounds import why_not_up
from combat.rules.engine.pool import Pool
from combat.rules.fudge.dice import Modifier
from combat.rules.fudge.odds import Odds
from combat.rules.fudge.track import Wound
from combat.rules.toys import ruleset
from combat.rules.toys.repairs.under_way import work_of
from combat.rules.toys.rolls import attribute, gather
from combat.rules.toys.ruleset import ACTION_SECONDS, ACTIONS, LADDER, ROUND_SECONDS, TRACK
from combat.rules.toys.state import Combatant, Method, State, Work
from combat.rules.toys.turns import actions_left
from combat.rules.words import HOUR, MINUTE, counted, duration, listed

DIFFICULTY = dict(
    zip(TRACK.levels, (ruleset.GOOD, ruleset.GREAT, ruleset.SUPERB, ruleset.LEGENDARY), strict=True)
)
# How long one wound takes, by the target's Repairability.
SECONDS = {
    ruleset.TERRIBLE: 3 * HOUR,
    ruleset.POOR: HOUR,
    ruleset.MEDIOCRE: 10 * MINUTE,
    ruleset.FAIR: MINUTE,
    ruleset.GOOD: MINUTE // 2,
    ruleset.GREAT: 2 * ACTION_SECONDS,
    ruleset.SUPERB: ACTION_SECONDS,
}
MENDS_ITSELF_FROM = ruleset.GOOD
REUSES_MATERIALS_FROM = ruleset.SUPERB
DESTROYS_MATERIALS = ("Fire", "Acid")


def actions_needed(target: Combatant) -> int:
    return SECONDS[target.sheet.attributes["Repairability"]] // ACTION_SECONDS


def wound_name(wound: Wound) -> str:
    name = TRACK.label(wound.level) + ("" if wound.level == "scratch" else " wound")
    return f"{name} ({wound.part})" if wound.part else name


def why_not_now(state: State, who: str) -> str | None:
    """Someone who sits a fight out has no actions, and cannot move the clock either."""
    one = state.combatants[who]
    if reason := why_not_up(one):
        return reason
    if state.fight and not state.is_fighting(who):
        return f"{one.name} must join the fight, or wait until it is over."
    return why_not_turn(state, who) if state.fight else None


@dataclass(frozen=True)
class Job:
    """One toy mending one wound, whether or not it has begun."""

    state: State
    mender: Combatant
    target: Combatant
    wound: Wound
    chosen: Method | None = None

    @property
    def is_on_itself(self) -> bool:
        return self.mender.id == self.target.id

    @property
    def _repairability(self) -> int:
        return self.target.sheet.level("Repairability")

    @property
    def difficulty(self) -> int:
        return DIFFICULTY[self.wound.level]

    @property
    def _work(self) -> Work | None:
        work = work_of(self.state, self.mender.id)
        is_this = work and (work.target, work.wound) == (self.target.id, self.wound)
        return work if is_this else None

    @property
    def done(self) -> int:
        return self._work.done if self._work else 0

    @property
    def method(self) -> Method:
        """Unless another is chosen, a repair goes on as it began."""
        return self.chosen or (self._work.method if self._work else Method())

    @property
    def actions_to_go(self) -> int:
        """At least the one that rolls, even if Repairability was raised along the way."""
        return max(1, actions_needed(self.target) - self.done)

    @property
    def seconds(self) -> int:
        return self.actions_to_go * ACTION_SECONDS

    @property
    def takes(self) -> str:
        if self.state.fight is None:
            return duration(self.seconds)
        return counted(self.actions_to_go, "more action" if self.done else "action")

    @property
    def _could_reuse(self) -> bool:
        return self.is_on_itself and self._repairability >= REUSES_MATERIALS_FROM

    @property
    def needs_materials(self) -> bool:
        return not self._could_reuse or self.wound.type in DESTROYS_MATERIALS

    def why_not(self) -> str | None:
        """Whatever the turn, and whatever is to hand."""
        if self.target.status == "dead":
            return f"{self.target.name} is dead, and past repair."
        if reason := why_not_up(self.mender):
            return reason
        if self.is_on_itself and self._repairability < MENDS_ITSELF_FROM:
            word = LADDER.word(self._repairability)
            return f"With {word} Repairability, {self.target.name} needs another toy to repair it."
        return None

    def ask_for_materials(self, *, named: bool) -> str:
        what = listed(self.target.sheet.materials) if named else ""
        if self._could_reuse:
            need = f"{self.wound.type} destroyed what was there, so this repair needs new materials"
        else:
            need = "This repair needs materials"
        return f"{need}: {what}." if what else f"{need}."

    def pool(self) -> Pool:
        mender, method = self.mender, self.method
        skill = method.skill or mender.sheet.repair_skills[0]
        extras = attribute(self.target, "Repairability"), Modifier("modifier", method.modifier)
        return gather(mender, skill, {*mender.sheet.parts_used(skill), *method.parts}, *extras)

    def odds(self) -> Odds:
        """The roll comes at the end, by when some conditions will have worn off."""
        if self.state.fight:
            later = self.actions_to_go - actions_left(self.state, self.mender.id)
            rounds = ceil(max(0, later) / ACTIONS)
            seconds = rounds * ROUND_SECONDS
        else:
            rounds, seconds = self.seconds // ROUND_SECONDS, self.seconds
        lasting = tuple(c for c in self.mender.conditions if c.after(rounds, seconds))
        then = replace(self, mender=replace(self.mender, conditions=lasting))
        return then.pool().odds(LADDER, self.difficulty)
