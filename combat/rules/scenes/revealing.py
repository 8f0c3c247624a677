"""The GM reveals and conceals floor by hand. Players see the fog change, and are told nothing."""

from dataclasses import replace
from itertools import pairwise
from typing import Annotated

import shapely
from pydantic import Field
from shapely.geometry.base import BaseGeometry

from combat.rules.engine.command import Command
from combat.rules.engine.fields import Id, OptionalName
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.scene import Point, Scene
from combat.rules.refusal import Malformed, Refusal
from combat.rules.scenes.geometry.known_floor import room_at, with_known, without_known
from combat.rules.scenes.lengths import read_length
from combat.rules.scenes.mat import LONGEST_SIDE, laid_mat, on_mat
from combat.rules.scenes.settings import FARTHEST_SIGHT
from combat.rules.scenes.walls import build

MOST_CORNERS = 1000
MOST_CROSSINGS = 2000  # of an outline with itself
LONGEST_STROKE = 500

# An outline may go far round the floor, to take in all of it.
Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]
Places = tuple[tuple[Coordinate, Coordinate], ...]


def _require_few_crossings(line: BaseGeometry) -> None:
    """Each crossing is work, and a scribble has too many."""
    sides = [shapely.LineString(pair) for pair in pairwise(line.coords)]
    tree, crossings = shapely.STRtree(sides), 0
    for side in sides:
        crossings += len(tree.query(side, "crosses"))
        if crossings > 2 * MOST_CROSSINGS:  # each is met from both its sides
            raise Refusal(f"That line crosses itself over {MOST_CROSSINGS:,} times.", "area")


def _inside(corners: Places) -> BaseGeometry:
    """All that an outline goes round, whichever way and however often."""
    ring = shapely.LineString([*corners, corners[0]])
    if not ring.is_simple:
        _require_few_crossings(ring)
    area = shapely.make_valid(
        shapely.Polygon(ring.coords), method="structure", keep_collapsed=False
    )
    if not area.area:
        raise Refusal("Those corners are in one line, so they enclose nothing.", "area")
    return area


def _brushed(stroke: Places, radius: float) -> BaseGeometry:
    """Side by side, since one buffer of a scribble takes far longer than joining its sides'."""
    path = shapely.LineString([stroke[0], *stroke]).simplify(radius / 20)
    # Crossings cost only where they leave gaps, and a broad brush has room for few.
    if path.envelope.area > MOST_CROSSINGS * (2 * radius) ** 2:
        _require_few_crossings(path)
    sides = shapely.linestrings(list(pairwise(path.coords)))
    return shapely.union_all(shapely.buffer(sides, radius, quad_segs=4))


class _Painting(Command):
    plays = "anywhere"

    scene: Id | None = None
    area: Annotated[Places, Field(min_length=3, max_length=MOST_CORNERS)] | None = None
    stroke: Annotated[Places, Field(min_length=1, max_length=LONGEST_STROKE)] | None = None
    radius: Annotated[float, Field(ge=0.01, le=LONGEST_SIDE)] = 1  # of the brush
    room: Point | None = None  # any place in it
    all: bool = False

    def painted(self, play: AnyPlay, floor: Scene) -> tuple[BaseGeometry, str]:
        """The floor that is meant, and what Undo calls it."""
        if sum(map(bool, (self.area, self.stroke, self.room, self.all))) != 1:
            raise Malformed("Give one area: the corners of a polygon.", "area")
        if self.area:
            return _inside(self.area), "some floor"
        if self.stroke:
            return _brushed(self.stroke, self.radius), "some floor"
        if self.room:
            room = room_at(floor, on_mat(floor, self.room, "room"), play.game.scale.close / 4)
            if room is None:
                raise Refusal("Walls do not close that off. Drag a box, or use the brush.", "room")
            return room, "a room"
        return shapely.box(0, 0, floor.width, floor.height), "the whole floor"


class Reveal(_Painting):
    """`area` is a polygon's corners. It may cross itself, and overhang the floor."""

    do = "reveal"

    def run(self, play: AnyPlay) -> None:
        floor = laid_mat(play)
        area, what = self.painted(play, floor)
        build(play, with_known(floor, area, play.game.scale.close), f"reveals {what}")


class Conceal(_Painting):
    """`area` is a polygon's corners. With fog by sight, what a hero sees now stays known."""

    do = "conceal"

    def run(self, play: AnyPlay) -> None:
        floor = laid_mat(play)
        area, what = self.painted(play, floor)
        # All includes what a smaller floor has left beyond its edge.
        close = play.game.scale.close
        now = replace(floor, known=()) if self.all else without_known(floor, area, close)
        build(play, now, f"conceals {what}")


class SetSight(Command):
    """How far heroes see, as people type a length."""

    do = "set_sight"
    plays = "anywhere"

    distance: OptionalName = ""

    def run(self, play: AnyPlay) -> None:
        units = play.game.scale.units
        sight = read_length(self.distance, units, "distance")
        if sight > FARTHEST_SIGHT:
            raise Malformed(f"The most is {FARTHEST_SIGHT:,} {units}.", "distance")
        floor = replace(laid_mat(play), sight=max(round(sight, 2), 0.01))
        build(play, floor, "changes how far heroes see")
