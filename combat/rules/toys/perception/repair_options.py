"""The repairs that a seat is offered: who can mend what, how long it takes, and the chance."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from combat.rules.commands.wounds import why_not_target
from combat.rules.engine.viewer import Sight, Viewer
from combat.rules.fudge.track import Wound
from combat.rules.toys.characters.body_parts import known_wounds
from combat.rules.toys.repairs.repair_job import DIFFICULTY, SECONDS, Job, why_not_now, wound_name
from combat.rules.toys.repairs.under_way import work_of
from combat.rules.toys.ruleset import LADDER, TRACK
from combat.rules.toys.state import Combatant, State


@dataclass(frozen=True)
class KnownWound:
    """Its `level`, `part` and `type` pick it out in a `repair`."""

    level: str
    part: str
    type: str
    label: str
    needs: str  # the difficulty of mending it


@dataclass(frozen=True)
class RepairOption:
    """One toy mending one wound. What would give away the target's sheet is None."""

    mender: str
    mender_name: str
    target: str
    target_name: str
    wound: KnownWound
    takes: str | None
    actions_to_go: int | None
    chance: Fraction | None
    needs_materials: bool
    why_not: str | None  # whatever the turn
    why_not_now: str | None


@dataclass(frozen=True)
class RepairInHand:
    repair: RepairOption
    done: int
    has_materials: bool

    @property
    def needed(self) -> int | None:
        to_go = self.repair.actions_to_go
        return to_go and self.done + to_go


@dataclass(frozen=True)
class WoundToMend:
    wound: KnownWound
    seconds: int  # for one try
    repairs: tuple[RepairOption, ...]  # one for each toy that might try


def repairs_by(state: State, mender: Combatant, viewer: Viewer) -> tuple[RepairOption, ...]:
    return tuple(_option(job, viewer) for job in _jobs_for(state, mender, viewer))


def can_mend(state: State, mender: Combatant, viewer: Viewer) -> bool:
    return any(_jobs_for(state, mender, viewer))


def _jobs_for(state: State, mender: Combatant, viewer: Viewer) -> Iterator[Job]:
    """The wounds on its own side that this toy could take on."""
    jobs = (
        Job(state, mender, target, wound)
        for target in state.combatants.values()
        if target.wounds and target.is_foe == mender.is_foe and viewer.sight(target)
        if not why_not_target(state, target.id)
        for wound in _distinct_wounds(target, viewer)
    )
    return (job for job in jobs if not job.why_not())


def repair_in_hand(state: State, mender: Combatant, viewer: Viewer) -> RepairInHand | None:
    work = work_of(state, mender.id)
    if work is None or not viewer.sight(target := state.combatants[work.target]):
        return None
    repair = _option(Job(state, mender, target, work.wound), viewer)
    return RepairInHand(repair, work.done, work.materials)


def wounds_to_mend(state: State, target: Combatant, viewer: Viewer) -> tuple[WoundToMend, ...]:
    """There are none to show unless the viewer knows the target's sheet."""
    if viewer.sight(target) < Sight.SHEET:
        return ()
    seconds = SECONDS[target.sheet.level("Repairability")]
    return tuple(
        WoundToMend(_known(wound), seconds, _repairs_of(state, target, wound, viewer))
        for wound in _distinct_wounds(target, viewer)
    )


def _repairs_of(
    state: State, target: Combatant, wound: Wound, viewer: Viewer
) -> tuple[RepairOption, ...]:
    """By those whose sheet the viewer knows, its own side and the likeliest to succeed first.

    A toy may take pity on a foe, but foes are not offered to toys.
    """
    jobs = [
        Job(state, one, target, wound)
        for one in state.combatants.values()
        if (not one.is_foe or target.is_foe) and one.status != "dead"
        if viewer.sight(one) >= Sight.SHEET
    ]
    jobs.sort(key=lambda job: (bool(job.why_not()), job.mender.is_hero, -job.pool().total))
    return tuple(_option(job, viewer) for job in jobs)


def _distinct_wounds(one: Combatant, viewer: Viewer) -> list[Wound]:
    """Worst first. Of those that `repair` cannot tell apart, the oldest."""
    oldest: dict[tuple[str, str, str], Wound] = {}
    for wound in known_wounds(one, viewer):
        oldest.setdefault((wound.level, wound.part, wound.type), wound)
    return sorted(oldest.values(), key=lambda wound: -TRACK.rank(wound.level))


def _known(wound: Wound) -> KnownWound:
    needs = LADDER.word(DIFFICULTY[wound.level])
    return KnownWound(wound.level, wound.part, wound.type, wound_name(wound), needs)


def _option(job: Job, viewer: Viewer) -> RepairOption:
    state, mender, target = job.state, job.mender, job.target
    is_known = viewer.sight(target) >= Sight.SHEET
    why_not = job.why_not()
    has_chance = is_known and not why_not and state.setting.options.show_odds
    return RepairOption(
        mender=mender.id,
        mender_name=mender.name,
        target=target.id,
        target_name=target.name,
        wound=_known(job.wound if is_known else Wound(job.wound.level)),
        takes=job.takes if is_known else None,
        actions_to_go=job.actions_to_go if is_known else None,
        chance=job.odds().chance if has_chance else None,
        needs_materials=job.needs_materials,
        why_not=why_not,
        why_not_now=why_not_now(state, mender.id) or why_not_target(state, target.id),
    )
