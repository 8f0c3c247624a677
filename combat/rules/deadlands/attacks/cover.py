"""Where there are no walls: the cover last stated against each target, for the next shot."""

from collections.abc import Iterable

from combat.rules.deadlands.state import Combatant, Cover, Play, State
from combat.rules.scenes.cover import is_worked_out

COVER_WORDS = ("no cover", "some cover", "good cover")


def remembered_cover(state: State, target: Combatant) -> int:
    """It lasts until the target moves, or the fight ends."""
    cover = state.fight.cover.get(target.id) if state.fight else None
    return cover.level if cover and cover.at == target.at and not is_worked_out(state) else 0


def remember_cover(play: Play, targets: Iterable[str], level: int) -> None:
    if is_worked_out(play):
        return
    stated = {who: Cover(level=level, at=play.combatants[who].at) for who in targets}
    known = {**play.running.cover, **stated}
    play.running.cover = {
        who: cover for who, cover in known.items() if cover.level and who in play.combatants
    }
