"""What the GM's wall tools send. Each is one step to undo, and is fitted to the other walls."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Annotated

from pydantic import Field

from combat.rules.engine.command import Command
from combat.rules.engine.fields import Id
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.scene import Door, DoorState, Point, Scene, Wall, WallKind
from combat.rules.refusal import Malformed, Refusal
from combat.rules.scenes.mat import is_on, laid_mat
from combat.rules.scenes.settings import Offset
from combat.rules.scenes.wall_fitting import SAME, along, fitted, lies_on, near, welded, with_these
from combat.rules.scenes.walls import (
    KIND_NAMES,
    MOST_WALLS,
    Place,
    build,
    described,
    require_on_floor,
    rounded,
    unused_ids,
)

MOST_AT_ONCE = 200  # each is compared with every other wall

Picked = Annotated[tuple[Id, ...], Field(min_length=1, max_length=MOST_WALLS)]


def _picked(floor: Scene, ids: Sequence[str], most: int = MOST_AT_ONCE) -> dict[str, Wall]:
    wanted = set(ids)
    if len(wanted) > most:
        raise Refusal(f"That is {len(wanted):,} walls. Change at most {most} at once.", "walls")
    found = {wall.id: wall for wall in floor.walls if wall.id in wanted}
    if len(found) < len(wanted):
        raise Refusal("There is no such wall. It may have been erased or undone.", "walls")
    return found


def _named(walls: dict[str, Wall]) -> str:
    return described([wall.kind for wall in walls.values()])


def _refitted(play: AnyPlay, floor: Scene, changed: Sequence[Wall]) -> Scene:
    """Doors and windows first, so that a wall that now lies under one gives way to it."""
    now = {wall.id: wall for wall in (*floor.walls, *changed)}
    order = [wall.id for wall in sorted(changed, key=lambda wall: wall.kind == "wall")]
    return fitted(with_these(floor, now.values(), floor.doors), order, play.game.scale.close)


def _stretched(walls: Sequence[Wall], to: Mapping[Point, Point]) -> list[Wall]:
    """Those that change when each of these ends goes to its new place."""
    changed = [
        replace(wall, start=to.get(wall.start, wall.start), end=to.get(wall.end, wall.end))
        for wall in walls
        if wall.start in to or wall.end in to
    ]
    if len(changed) > 3 * MOST_AT_ONCE:
        raise Refusal(f"That would move {len(changed):,} walls. Move fewer at once.", "walls")
    return changed


class DrawWalls(Command):
    """A line from each corner to the next."""

    do = "draw_walls"
    plays = "anywhere"

    corners: Annotated[tuple[Place, ...], Field(min_length=2, max_length=MOST_AT_ONCE)]
    kind: WallKind = "wall"

    def run(self, play: AnyPlay) -> None:
        floor = laid_mat(play)
        spare = unused_ids(wall.id for wall in floor.walls)
        drawn = [
            Wall(
                id=next(spare),
                start=welded(floor.walls, start, end),
                end=welded(floor.walls, end, start),
                kind=self.kind,
            )
            for start, end in pairwise(self.corners)
            if math.dist(start, end) > SAME
        ]
        if not drawn:
            raise Refusal("That has no length.", "corners")
        for wall in drawn:
            require_on_floor(floor, wall)
        is_room = self.kind == "wall" and self.corners[0] == self.corners[-1]
        what = "a room" if is_room else described([wall.kind for wall in drawn])
        build(play, _refitted(play, floor, drawn), f"draws {what}")


class ChangeWalls(Command):
    """Changes only what it names. `state` is for the doors among them.

    A door that is made secret is hidden again, unless it stands open.
    """

    do = "change_walls"
    plays = "anywhere"

    walls: Picked
    kind: WallKind | None = None
    state: DoorState | None = None
    ends: tuple[Place, Place] | None = None

    def run(self, play: AnyPlay) -> None:
        floor = laid_mat(play)
        old = _picked(floor, self.walls)
        new = [self._changed(floor, wall) for wall in old.values()]
        if self.state and not any(wall.is_door for wall in new):
            raise Refusal("Only a door can be open, closed or locked.", "state")
        doors = {door.id: door for door in floor.doors}
        for wall in new:
            was = doors.get(wall.id, Door(id=wall.id))
            state = self.state or was.state
            is_found = state == "open" or (was.is_found and self.kind != "secret")
            now = Door(id=wall.id, state=state, is_found=wall.kind == "secret" and is_found)
            if now != was:
                doors[wall.id] = now
        walls = {wall.id: wall for wall in (*floor.walls, *new)}
        floor = with_these(floor, walls.values(), doors.values())
        reshaped = [wall for wall in new if wall != old[wall.id]]
        into = f" to a {KIND_NAMES[self.kind]}" if self.kind and reshaped else ""
        build(play, _refitted(play, floor, reshaped), f"changes {_named(old)}{into}")

    def _changed(self, floor: Scene, wall: Wall) -> Wall:
        if self.ends:
            start, end = self.ends
            if len(self.walls) > 1:
                raise Malformed("Ends can be given to one wall at a time.", "ends")
            if math.dist(start, end) <= SAME:
                raise Refusal("That has no length.", "ends")
            others = [other for other in floor.walls if other is not wall]
            wall = replace(wall, start=welded(others, start, end), end=welded(others, end, start))
            require_on_floor(floor, wall)
        return replace(wall, kind=self.kind or wall.kind)


class MoveWalls(Command):
    """The walls that end on them stretch, so that a room stays closed."""

    do = "move_walls"
    plays = "anywhere"

    walls: Picked
    offset: tuple[Offset, Offset]

    def run(self, play: AnyPlay) -> None:
        floor = laid_mat(play)
        picked = _picked(floor, self.walls)
        staying = [wall for wall in floor.walls if wall.id not in picked]
        right, down = self.offset
        carried = {end for wall in picked.values() for end in (wall.start, wall.end)}
        for wall in picked.values():
            # A wall that slides along its own line leaves those that meet its side alone.
            if not _slides(wall, self.offset):
                joined = near(staying, wall.start, wall.end)
                carried |= {e for one in joined for e in (one.start, one.end) if lies_on(wall, e)}
        still = [wall for wall in staying if not {wall.start, wall.end} & carried]
        places = {end: rounded((end[0] + right, end[1] + down)) for end in carried}
        for wall in picked.values():
            start, end = places[wall.start], places[wall.end]
            require_on_floor(floor, replace(wall, start=start, end=end))
            places[wall.start] = welded(still, start, end)
            places[wall.end] = welded(still, end, start)
        changed = _stretched(floor.walls, places)
        build(play, _refitted(play, floor, changed), f"moves {_named(picked)}")


def _slides(wall: Wall, offset: Point) -> bool:
    return abs(along(wall, (wall.start[0] + offset[0], wall.start[1] + offset[1]))[1]) <= SAME


class MoveCorner(Command):
    """Every wall that ends there follows. One that is left with no length is erased."""

    do = "move_corner"
    plays = "anywhere"

    at: Place
    to: Place

    def run(self, play: AnyPlay) -> None:
        floor = laid_mat(play)
        if not is_on(floor, self.to):
            raise Refusal("That is off the floor.", "to")
        far_ends = {
            end: other
            for wall in near(floor.walls, self.at, self.at)
            for end, other in ((wall.start, wall.end), (wall.end, wall.start))
            if math.dist(end, self.at) <= SAME
        }
        if not far_ends:
            raise Refusal("No wall ends there. It may have been moved or undone.", "at")
        to = welded(floor.walls, self.to, next(iter(far_ends.values())))
        changed = _stretched(floor.walls, dict.fromkeys(far_ends, to))
        build(play, _refitted(play, floor, changed), "moves a wall's end")


class RemoveWalls(Command):
    do = "remove_walls"
    plays = "anywhere"

    walls: Picked

    def run(self, play: AnyPlay) -> None:
        floor = laid_mat(play)
        gone = _picked(floor, self.walls, MOST_WALLS)
        left = (wall for wall in floor.walls if wall.id not in gone)
        build(play, with_these(floor, left, floor.doors), f"erases {_named(gone)}")


COMMANDS = (DrawWalls, ChangeWalls, MoveWalls, MoveCorner, RemoveWalls)
