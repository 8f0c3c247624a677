"""The play mat: a floor to scale, in the game's own unit, with a token for each combatant."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from combat.rules.engine.command import Command, OwnCommand, require_gm
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import Id
from combat.rules.engine.play import AnyPlay, AnyState
from combat.rules.engine.state import Combatant, Mat, Point
from combat.rules.engine.viewer import is_unseen
from combat.rules.fudge.ladder import Ladder
from combat.rules.refusal import Malformed, Refusal

SHORTEST_SIDE = 4
LONGEST_SIDE = 2000
# A finger cannot hit the very edge of a move, so this much over is let through.
SLACK = 0.05
Side = Annotated[float, Field(ge=SHORTEST_SIDE, le=LONGEST_SIDE)]


class MatChanged(Event, kind="mat_changed"):
    tone = "quiet"
    rule = "mat"
    change: Literal[
        "laid", "changed", "removed", "obstacle_added", "obstacle_moved", "obstacle_removed"
    ]
    label: str = ""

    def line(self, ladder: Ladder) -> Line:
        words = {
            "laid": "lays out the mat",
            "changed": "changes the mat",
            "removed": "rolls up the mat",
            "obstacle_added": f"draws {self.label or 'an obstacle'}",
            "obstacle_moved": f"moves {self.label or 'an obstacle'}",
            "obstacle_removed": "clears an obstacle away",
        }
        return self.saying(words[self.change])


class Placed(Event, kind="placed"):
    says = "is placed on the mat"
    tone = "quiet"


def laid_mat(state: AnyState) -> Mat:
    mat: Mat | None = state.setting.mat
    if mat is None:
        raise Refusal("There is no mat on the table.")
    return mat


def distance(one: Combatant, other: Combatant) -> float | None:
    """None unless both are on the mat."""
    return math.dist(one.at, other.at) if one.at and other.at else None


def on_mat(mat: Mat, to: Point, field: str = "to") -> Point:
    if not (0 <= to[0] <= mat.width and 0 <= to[1] <= mat.height):
        raise Refusal("That is off the mat.", field)
    return round(to[0], 2), round(to[1], 2)


def walk(play: AnyPlay, who: str, stated: float | None, to: Point | None, reach: float) -> float:
    """Check a move, given as a distance or as a place, and carry the token. Returns how far."""
    one, units = play.combatants[who], play.game.scale.units
    if to is not None and stated is None:
        far, field = math.dist(one.at or to, to), "to"
        play.put(replace(one, at=on_mat(laid_mat(play), to)))
    elif to is None and stated is not None:
        far, field = stated, units
    else:
        raise Malformed(f"Give a number of {units}, or a place on the mat.", units)
    if far > reach + SLACK * (to is not None):
        # Rounded up, so that it never reads as the reach itself.
        gone = math.ceil(round(far * 10, 6)) / 10 if far < LONGEST_SIDE else far
        raise Refusal(f"That is {gone:g} {units}, and {one.name} can move {reach:g}.", field)
    return min(far, reach)


def _spots(mat: Mat, size: float, one: Combatant) -> Iterator[Point]:
    """Short ranks that face each other across the middle. The hidden lurk between the rows."""
    side, aside = -1 if one.is_hero else 1, is_unseen(one)
    rows = sorted(range(-20, 21), key=abs)
    for band in (rows[:5], rows[5:]):
        for rank in range(40):
            x = mat.width / 2 + side * (mat.width / 8 + (3 * rank + 1.5 * aside) * size)
            for y in (mat.height / 2 + (2 * row + aside) * size for row in band):
                if size / 2 <= x <= mat.width - size / 2 and size <= y <= mat.height - size:
                    yield round(x, 2), round(y, 2)


def _is_clear(mat: Mat, spot: Point) -> bool:
    x, y = spot
    return not any(o.x <= x <= o.x + o.width and o.y <= y <= o.y + o.height for o in mat.obstacles)


def find_a_place(play: AnyPlay, who: str) -> None:
    """Put a token on a free spot. The hidden take up no room, or the gap would show them."""
    mat, one, size = play.setting.mat, play.combatants[who], play.game.scale.token_size
    if mat is None or one.at:
        return
    taken = [
        o.at for o in play.combatants.values() if o.at and (is_unseen(one) or not is_unseen(o))
    ]
    spots = (spot for spot in _spots(mat, size, one) if _is_clear(mat, spot))
    free = (spot for spot in spots if all(math.dist(spot, other) >= size for other in taken))
    play.put(replace(one, at=next(free, (mat.width / 2, mat.height / 2))))


def lay(play: AnyPlay, mat: Mat) -> None:
    """Put a mat down, and keep or bring every token on it."""
    play.setting = replace(play.setting, mat=mat)
    for one in list(play.combatants.values()):
        if one.at and (one.at[0] > mat.width or one.at[1] > mat.height):
            play.put(replace(one, at=None))
        find_a_place(play, one.id)


def in_proportion(width: float, height: float, units: str) -> tuple[float, float]:
    """The size of a mat that has to keep its picture's shape, if there can be such a mat."""
    width, height = round(width, 3), round(height, 3)
    if not (min(width, height) >= SHORTEST_SIDE and max(width, height) <= LONGEST_SIDE):
        raise Refusal(
            f"The picture would be {width:g} by {height:g} {units}, "
            f"and a mat's sides go from {SHORTEST_SIDE} to {LONGEST_SIDE}.",
            "width",
        )
    return width, height


def _rescaled(play: AnyPlay, mat: Mat, by: float) -> Mat:
    """Tokens and obstacles stay on the same part of the picture."""

    def scaled(length: float) -> float:
        # An obstacle may overhang the mat, and so outgrow the longest side before the mat does.
        return min(round(length * by, 3), LONGEST_SIDE)

    width, height = in_proportion(mat.width * by, mat.height * by, play.game.scale.units)
    for one in list(play.combatants.values()):
        if one.at:
            play.put(replace(one, at=(scaled(one.at[0]), scaled(one.at[1]))))
    obstacles = tuple(
        replace(o, x=scaled(o.x), y=scaled(o.y), width=scaled(o.width), height=scaled(o.height))
        for o in mat.obstacles
    )
    return replace(mat, width=width, height=height, obstacles=obstacles)


class LayMat(Command):
    """Lay a mat, or change the one that is down. A picture is stretched over all of it.

    A width alone, for a mat that has a picture, sets the picture's scale: the height follows.
    """

    do = "lay_mat"
    width: Side | None = None
    height: Side | None = None
    picture: Id | Literal[""] | None = None

    def run(self, play: AnyPlay) -> None:
        width, height = play.game.scale.mat_size
        was = play.setting.mat or Mat(width=width, height=height)
        change = "changed" if play.setting.mat else "laid"
        if was.picture and self.picture is None and self.width and not self.height:
            lay(play, _rescaled(play, was, self.width / was.width))
        else:
            lay(play, self._recut(was))
        play.tell(MatChanged(who=play.sender.name, change=change))

    def _recut(self, was: Mat) -> Mat:
        width, height = self.width or was.width, self.height or was.height
        return Mat(
            width=width,
            height=height,
            picture=was.picture if self.picture is None else self.picture,
            obstacles=tuple(o for o in was.obstacles if o.x <= width and o.y <= height),
        )


class RemoveMat(Command):
    do = "remove_mat"

    def run(self, play: AnyPlay) -> None:
        laid_mat(play)
        play.setting = replace(play.setting, mat=None)
        for one in list(play.combatants.values()):
            play.put(replace(one, at=None))
        play.tell(MatChanged(who=play.sender.name, change="removed"))


def may_be_placed_by_player(state: AnyState, who: str) -> bool:
    return state.combatants[who].is_up and not state.is_fighting(who)


class Place(OwnCommand):
    """Any distance, at no cost. Players may do it only outside a fight."""

    do = "place"
    to: Point

    def run(self, play: AnyPlay) -> None:
        one = play.combatants[self.who]
        if not may_be_placed_by_player(play, self.who):
            require_gm(play, "place a token that is fighting or has fallen")
        play.put(replace(one, at=on_mat(laid_mat(play), self.to)))
        play.tell(Placed(who=one.name), one)
