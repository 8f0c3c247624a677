"""The repair command: action by action in a fight, and on the game clock outside one."""

from dataclasses import replace
from typing import Self

from combat.rules.commands import wounds
from combat.rules.commands.campaign import let_time_pass
from combat.rules.commands.checks import meets
from combat.rules.commands.wounds import why_not_target
from combat.rules.engine.command import Preview, RollingCommand, require_gm
from combat.rules.engine.events import Event, Line, fared
from combat.rules.engine.fields import Bonus, Id, Name, OptionalName, fold
from combat.rules.engine.list_fields import Names
from combat.rules.engine.viewer import Sight, is_unseen
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.track import Wound
from combat.rules.refusal import Refusal, refuse_if
from combat.rules.toys.actions import Action
from combat.rules.toys.attacks.reactions import OptionalDamageType
from combat.rules.toys.characters.body_parts import part_of
from combat.rules.toys.repairs.repair_job import Job, actions_needed, why_not_now, wound_name
from combat.rules.toys.repairs.under_way import abandon, set_work, work_of
from combat.rules.toys.ruleset import DEEP, TRACK
from combat.rules.toys.state import Method, Play, Work
from combat.rules.toys.turns import actions_left
from combat.rules.words import counted


class _Mending(Event):
    rule = "repair"
    target: str  # empty when it is the repairer
    wound: str = ""
    part: str = ""

    @property
    def whom(self) -> str:
        whom = self.target or "itself"
        return f"{whom}, {wound_name(Wound(self.wound, part=self.part))}" if self.wound else whom

    def of_a_foe(self) -> Self:
        """Without the wound or the Repairability, which the working would name as well."""
        return self.veiled().model_copy(update={"wound": "", "part": ""})


class Worked(_Mending, kind="toys.worked"):
    done: int
    needed: int | None = None

    def line(self, ladder: Ladder) -> Line:
        so_far = f"{self.done} of {self.needed} actions" if self.needed else ""
        return self.saying(f"works on {self.whom}", so_far or counted(self.done, "action"))

    def veiled(self) -> Self:
        return self.model_copy(update={"needed": None})


class Repaired(_Mending, kind="toys.repaired"):
    success: bool

    def line(self, ladder: Ladder) -> Line:
        verdict = "mended" if self.success else "it does not hold"
        outcome = f"{ladder.word(self.rolls[0].result)}, {verdict}"
        return self.saying(f"repairs {self.whom}", outcome, fared(self.success))


def _tell(play: Play, job: Job, event: _Mending) -> None:
    play.tell_of_sheet(event, job.target, job.mender, cover=event.of_a_foe())


class Repair(RollingCommand, Action):
    do = "repair"
    target: Id
    level: Name
    materials: bool = False  # the repairer's word that it has them
    part: OptionalName = ""  # these two pick among wounds of the level; by default, the oldest
    type: OptionalDamageType = ""
    skill: OptionalName = ""
    parts: Names = ()  # the repairer's, besides those that the skill lists
    modifier: Bonus = 0
    whole_turn: bool = False

    def authorise(self, play: Play) -> None:
        super().authorise(play)
        usual = play.combatants[self.who].sheet.repair_skills
        if self.skill and fold(self.skill) not in map(fold, usual):
            require_gm(play, "allow a repair with another skill", "skill")
        if self.modifier:
            require_gm(play, "put a modifier on a repair", "modifier")

    def _knows_target(self, play: Play) -> bool:
        return play.sender.sight(play.combatants[self.target]) >= Sight.SHEET

    def _wound(self, play: Play) -> Wound:
        """The one in hand if it fits, or else the oldest that does."""
        target, level = play.combatants[self.target], play.game.ruleset.wound_level(self.level)
        work = work_of(play, self.who)
        in_hand = [work.wound] if work and work.target == self.target else []
        such = [wound for wound in (*in_hand, *target.wounds) if wound.level == level]
        if self._knows_target(play):
            part = part_of(target, self.part) if self.part and level == DEEP else ""
            such = [w for w in such if part in {"", w.part} and self.type in {"", w.type}]
            if not such:
                missing = wound_name(Wound(level, part=part)) if level in TRACK.levels else "wound"
                cause = f" from {self.type}" if self.type else ""
                raise Refusal(f"{target.name} has no such {missing}{cause}.", "level")
        elif level not in {TRACK.worst(target.wounds), *(wound.level for wound in in_hand)}:
            raise Refusal(
                f"Only the worst wound that shows on {target.name} can be tried.", "level"
            )
        return such[0]

    def _job(self, play: Play) -> Job:
        refuse_if(why_not_target(play, self.target), "target")
        one, target = play.combatants[self.who], play.combatants[self.target]
        parts = tuple(part_of(one, part, "parts") for part in self.parts)
        method = Method(self.skill, parts, self.modifier)
        job = Job(play, one, target, self._wound(play), None if method == Method() else method)
        refuse_if(job.why_not(), "who")
        method = job.method
        if not play.sender.is_gm:  # a change of skill or parts does not shed the GM's modifier
            method = replace(method, modifier=replace(job, chosen=None).method.modifier)
        return replace(job, chosen=method)

    def run(self, play: Play) -> None:
        refuse_if(why_not_now(play, self.who))
        job = self._job(play)
        if job.needs_materials and not self.materials:
            raise Refusal(job.ask_for_materials(named=self._knows_target(play)), "materials")
        if play.fight is None:
            let_time_pass(play, job.seconds)
        elif not self._work(play, job):
            return
        self._finish(play, replace(job, mender=play.combatants[self.who]))

    def _work(self, play: Play, job: Job) -> bool:
        """Put in an action, or all that the turn has left. True if that is the last of them."""
        if not job.done:
            abandon(play, self.who)
        actions = min(actions_left(play, self.who) if self.whole_turn else 1, job.actions_to_go)
        self.spend(play, actions)
        if actions == job.actions_to_go:
            set_work(play, self.who, None)
            return True
        work = Work(
            target=self.target,
            wound=job.wound,
            method=job.method,
            materials=self.materials,
            done=job.done + actions,
            unseen=is_unseen(job.target),
        )
        set_work(play, self.who, work)
        worked = Worked(
            who=job.mender.name,
            target="" if job.is_on_itself else job.target.name,
            wound=job.wound.level,
            part=job.wound.part,
            done=work.done,
            needed=actions_needed(job.target),
        )
        _tell(play, job, worked)
        return False

    def _finish(self, play: Play, job: Job) -> None:
        self.take_up_dice(play)
        roll = job.pool().throw(play, job.difficulty)
        repaired = Repaired(
            who=job.mender.name,
            rolls=(roll,),
            target="" if job.is_on_itself else job.target.name,
            wound=job.wound.level,
            part=job.wound.part,
            success=meets(roll),
        )
        _tell(play, job, repaired)
        if repaired.success:
            wounds.set_wounds(play, self.target, wounds.without(job.target.wounds, job.wound))
            wounds.tell_of_wounds(play, job.target, None)

    def preview(self, play: Play) -> Preview:
        """It can be asked out of turn, and before the materials are found."""
        job, knows_target = self._job(play), self._knows_target(play)
        notes = [f"It takes {job.takes}."] if knows_target else []
        notes += [job.ask_for_materials(named=knows_target)] if job.needs_materials else []
        if work_of(play, self.who) and not job.done:
            notes.append("The repair in hand would be lost.")
        notes += filter(None, [why_not_now(play, self.who)])
        odds = (job.odds(),) if knows_target else ()
        return Preview(odds, f"Repair {job.target.name}", " ".join(notes))
