"""Repairs as the pages offer them: who can mend what, how long it takes, and the chance."""

from combat.rules.engine.game import Facts
from combat.rules.engine.viewer import Sight, Viewer
from combat.rules.fudge.track import Wound
from combat.rules.toys.actions import why_not_target
from combat.rules.toys.characters.body_parts import hurt_parts, known_wounds
from combat.rules.toys.perception.view import describe_wound
from combat.rules.toys.repairs.repair_job import DIFFICULTY, Job, why_not_now
from combat.rules.toys.repairs.under_way import work_of
from combat.rules.toys.ruleset import LADDER, TRACK
from combat.rules.toys.state import Combatant, State


def distinct_wounds(one: Combatant, viewer: Viewer) -> list[Wound]:
    """Worst first. Of those that `repair` cannot tell apart, the oldest."""
    oldest: dict[tuple[str, str, str], Wound] = {}
    for wound in known_wounds(one, viewer):
        oldest.setdefault((wound.level, wound.part, wound.type), wound)
    return sorted(oldest.values(), key=lambda wound: -TRACK.rank(wound.level))


def describe_job(job: Job, viewer: Viewer) -> Facts:
    """`target`, `level`, `part` and `type` are the arguments of the `repair` that does it."""
    state, mender, target = job.state, job.mender, job.target
    is_known = viewer.sight(target) >= Sight.SHEET
    why_not = job.why_not()
    has_chance = is_known and not why_not and state.setting.options.show_odds
    return {
        "who": mender.id,
        "mender": mender.name,
        "may_send": viewer.controls(mender),
        "target": target.id,
        "name": target.name,
        **describe_wound(job.wound if is_known else Wound(job.wound.level)),
        "needs": LADDER.word(DIFFICULTY[job.wound.level]),
        "takes": job.takes if is_known else None,
        "actions": job.actions_to_go if is_known else None,
        "skills": mender.sheet.repair_skills,
        "hurt_parts": hurt_parts(mender),
        "chance": job.odds().chance if has_chance else None,
        "needs_materials": job.needs_materials,
        "why_not": why_not,
        "why_not_now": why_not_now(state, mender.id) or why_not_target(state, target.id),
    }


def patients(state: State, mender: Combatant, viewer: Viewer) -> list[Facts]:
    """The wounds on its own side that this toy could take on."""
    jobs = (
        Job(state, mender, target, wound)
        for target in state.combatants.values()
        if target.wounds and target.is_hero == mender.is_hero and viewer.sight(target)
        if not why_not_target(state, target.id)
        for wound in distinct_wounds(target, viewer)
    )
    return [describe_job(job, viewer) for job in jobs if not job.why_not()]


def menders(state: State, target: Combatant, wound: Wound, viewer: Viewer) -> list[Facts]:
    """Those whose sheet the viewer knows, its own side and the likeliest to succeed first.

    A toy may take pity on a foe, but foes are not offered to toys.
    """
    jobs = [
        Job(state, one, target, wound)
        for one in state.combatants.values()
        if (one.is_hero or not target.is_hero) and one.status != "dead"
        if viewer.sight(one) >= Sight.SHEET
    ]
    jobs.sort(key=lambda job: (bool(job.why_not()), job.mender.is_hero, -job.pool().total))
    return [describe_job(job, viewer) for job in jobs]


def in_hand(state: State, mender: Combatant, viewer: Viewer) -> Facts | None:
    work = work_of(state, mender.id)
    if work is None or not viewer.sight(target := state.combatants[work.target]):
        return None
    job = describe_job(Job(state, mender, target, work.wound), viewer)
    return job | {"done": work.done, "has_materials": work.materials}
