"""What both games' advice for a turn has in common: whom to go for, getting there, and waiting."""

from dataclasses import dataclass

from combat.rules.core.approach import approach
from combat.rules.core.autopilot import enemies
from combat.rules.engine.game import Facts
from combat.rules.engine.state import C, F, Point, S, State
from combat.rules.scenes.mat import distance


@dataclass(frozen=True)
class MoveCloser:
    """The best thing is to move towards someone."""

    towards: str  # their name
    to: Point


@dataclass(frozen=True)
class Wait:
    """Nothing is worth doing."""

    reason: str


def step_towards(
    state: State[C, F, S], one: C, target: C, *, within: float, pace: float, size: float
) -> MoveCloser | None:
    """None if the target is that near already, or off the mat."""
    to = approach(state, one, target, within=within, pace=pace, size=size)
    return MoveCloser(target.name, (round(to[0], 2), round(to[1], 2))) if to else None


def enemies_in_order(state: State[C, F, S], one: C, last: str) -> list[C]:
    """The one last attacked, then the nearest."""
    return sorted(enemies(state, one), key=lambda o: (o.id != last, distance(one, o) or 0))


def move_closer(
    state: State[C, F, S], one: C, target: C, *, within: float, pace: float, size: float
) -> Facts | None:
    """A button that moves towards the target. None if it is that near already, or off the mat."""
    to = approach(state, one, target, within=within, pace=pace, size=size)
    if to is None:
        return None
    return {
        "note": f"{target.name} is too far away. You can also tap the mat to pick a place.",
        "button": f"Move towards {target.name}",
        "command": {"do": "move", "who": one.id, "to": [round(to[0], 2), round(to[1], 2)]},
    }


def wait(one: C, reason: str) -> Facts:
    """A button that ends the turn, when nothing else is worth doing."""
    return {"note": reason, "button": "End the turn", "command": {"do": "end_turn", "who": one.id}}
