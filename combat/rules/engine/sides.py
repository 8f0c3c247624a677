"""The two sides of a fight, and what each knows of the other."""

from typing import ClassVar

from combat.rules.engine.scene import Point
from combat.rules.engine.state import C, Combatant, F, S, State
from combat.rules.engine.viewer import Viewer, is_out_of_sight


class Side(Viewer):
    """Each side knows of the other only what players know of a foe, so neither has the edge."""

    side: ClassVar[str] = ""
    heroes: bool = True

    def controls(self, combatant: Combatant) -> bool:
        return combatant.is_foe != self.heroes


_HEROES, _FOES = Side("player", heroes=True), Side("player", heroes=False)


def side_of(one: Combatant) -> Side:
    return _FOES if one.is_foe else _HEROES


def opposed_to(side: str) -> str:
    """A bystander who joins a fight stands against the foes. Nobody is advised to attack one."""
    return "heroes" if side == "foes" else "foes"


def enemies(state: State[C, F, S], one: Combatant) -> list[C]:
    """Those standing and in sight. The fallen are left alone."""
    side = opposed_to(one.sheet.side)
    return [
        o
        for o in state.fighters()
        if o.status == "up" and not is_out_of_sight(o) and o.sheet.side == side
    ]


def last_seen_at(state: State[C, F, S], one: Combatant) -> list[Point]:
    """Where the heroes lost sight of those of its enemies who still stand."""
    side = opposed_to(one.sheet.side)
    return [
        o.last_seen for o in state.fighters() if o.is_up and o.sheet.side == side and o.last_seen
    ]


def sides_standing(state: State[C, F, S]) -> set[str]:
    return {one.sheet.side for one in state.fighters() if one.is_up and not one.is_bystander}
