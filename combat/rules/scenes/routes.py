"""The way that a sender's move would take, and what it is told when there is none."""

import math

from combat.rules.engine.command import Preview
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.scene import Point, Scene
from combat.rules.engine.state import Combatant
from combat.rules.refusal import Refusal
from combat.rules.scenes.geometry.ways import Way, stop_on, way

# A finger cannot hit the very edge of a move, so this much over is let through.
SLACK = 0.05
_MOVES_SEARCHED = 3  # a way that is too long is still found, so as to say how long it is
_TOO_LONG_TO_ROUND = 2000


def route(play: AnyPlay, floor: Scene, one: Combatant, to: Point, reach: float = math.inf) -> Way:
    """It is refused in the same words whatever is in the way, since that may lie in the fog."""
    scale, longest = play.game.scale, _MOVES_SEARCHED * reach + SLACK
    found = way(floor, one.at or to, to, scale.close, not play.sender.is_gm, longest)
    if found is None:
        within = f" within {reach:g} {scale.units}" if reach < math.inf else ""
        raise Refusal(f"{one.name} can find no way there{within}.", "to")
    return found


def too_far(play: AnyPlay, one: Combatant, far: float, reach: float) -> str:
    # Rounded up, so that it never reads as the reach itself.
    gone = math.ceil(round(far * 10, 6)) / 10 if far < _TOO_LONG_TO_ROUND else far
    return f"That is {gone:g} {play.game.scale.units}, and {one.name} can move {reach:g}."


def preview_route(
    play: AnyPlay, floor: Scene, one: Combatant, to: Point, reach: float = math.inf
) -> Preview:
    """A way that is too long is shown all the same, with how much of it one move would go."""
    found = route(play, floor, one, to, reach)
    if found.length <= reach + SLACK:
        return Preview(way=found.points, length=found.length)
    return Preview(
        note=too_far(play, one, found.length, reach),
        way=found.points,
        length=found.length,
        stop=stop_on(floor, found, reach, play.game.scale.close, not play.sender.is_gm),
    )
