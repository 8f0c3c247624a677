"""Repairs that are under way in a fight, and how they are lost."""

from combat.rules.commands.undo import SideEffect
from combat.rules.engine.viewer import is_unseen
from combat.rules.toys.state import Play, State, Work


class Abandoned(SideEffect, kind="toys.abandoned"):
    says = "leaves a repair unfinished"
    rule = "repair"


def work_of(state: State, who: str) -> Work | None:
    return state.fight.work.get(who) if state.fight else None


def set_work(play: Play, who: str, work: Work | None) -> None:
    others = {other: job for other, job in play.running.work.items() if other != who}
    play.running.work = others | {who: work} if work else others


def abandon(play: Play, who: str) -> None:
    if (work := work_of(play, who)) is None:
        return
    set_work(play, who, None)
    if one := play.combatants.get(who):
        target = play.combatants.get(work.target)
        if work.unseen or (target and is_unseen(target)):
            play.confide(Abandoned(who=one.name))
        else:
            play.tell(Abandoned(who=one.name), one)


def _can_go_on(state: State, who: str, work: Work) -> bool:
    if not (state.is_fighting(who) and state.is_fighting(work.target)):
        return False
    target = state.combatants[work.target]
    return state.combatants[who].is_up and target.status != "dead" and work.wound in target.wounds


def abandon_what_is_lost(play: Play) -> None:
    for who, work in play.running.work.items():
        if not _can_go_on(play, who, work):
            abandon(play, who)
