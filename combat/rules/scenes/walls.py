"""The GM's walls, doors, windows and low things. No change to them is told at the table."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Annotated, Self

from pydantic import Field, model_validator

from combat.rules.engine.command import Command
from combat.rules.engine.events import Event
from combat.rules.engine.fields import Id, Input
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.scene import Door, DoorState, Point, Scene, Wall, WallKind
from combat.rules.refusal import Refusal
from combat.rules.scenes.mat import LONGEST_SIDE, laid_mat, lay
from combat.rules.words import counted, quoted

MOST_WALLS = 5000
DIGITS = 3
KIND_NAMES: dict[WallKind, str] = {
    "wall": "wall",
    "door": "door",
    "secret": "secret door",
    "window": "window",
    "low": "low thing",
}

# A wall may overhang the floor, as those of a map maker's file often do.
Coordinate = Annotated[float, Field(ge=-LONGEST_SIDE, le=2 * LONGEST_SIDE)]
Place = tuple[Coordinate, Coordinate]


class SceneBuilt(Event, kind="scene_built"):
    says = "{change}"
    change: str


def build(play: AnyPlay, floor: Scene, change: str) -> None:
    """Told to nobody. `change` is what Undo calls it, such as "draws a door"."""
    if floor != play.scene:
        lay(play, floor)
        play.note(SceneBuilt(who=play.sender.name, change=change))


def described(kinds: Sequence[WallKind]) -> str:
    name = KIND_NAMES[kinds[0] if len(set(kinds)) == 1 else "wall"]
    return f"a {name}" if len(kinds) == 1 else counted(len(kinds), name)


def rounded(at: Point) -> Point:
    return round(at[0], DIGITS) + 0.0, round(at[1], DIGITS) + 0.0


def door_of(wall: Wall, state: DoorState | None) -> Door | None:
    """The row for a new wall. Only a door that is not closed needs one."""
    if not wall.is_door or state in {None, "closed"}:
        return None
    is_found = wall.kind == "secret" and state == "open"
    return Door(id=wall.id, state=state or "closed", is_found=is_found)


def unused_ids(taken: Iterable[str]) -> Iterator[str]:
    used = set(taken)
    return (f"w{number}" for number in count(1) if f"w{number}" not in used)


def require_room(walls: int) -> None:
    if walls > MOST_WALLS:
        raise Refusal(
            f"A scene holds at most {MOST_WALLS:,} walls, and that would make {walls:,}.", "walls"
        )


def is_off_floor(floor: Scene, wall: Wall) -> bool:
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(wall.start, wall.end, strict=True))
    return right < 0 or bottom < 0 or left > floor.width or top > floor.height


def require_on_floor(floor: Scene, wall: Wall) -> None:
    if is_off_floor(floor, wall):
        (x1, y1), (x2, y2) = wall.start, wall.end
        raise Refusal(
            f"The wall from [{x1:g}, {y1:g}] to [{x2:g}, {y2:g}] is off the floor, "
            f"which is {floor.width:g} by {floor.height:g}.",
            "walls",
        )


def unexplored(scene: Scene) -> Scene:
    """As it was before the heroes came: no floor is known, and no secret door found."""
    doors = tuple(
        Door(id=door.id, state="locked" if door.state == "locked" else "closed")
        if door.is_found
        else door
        for door in scene.doors
    )
    return replace(scene, known=(), doors=doors)


class NewWall(Input):
    id: Id | None = None
    start: Place = Field(alias="from")
    end: Place = Field(alias="to")
    kind: WallKind = "wall"
    state: DoorState | None = None

    @model_validator(mode="after")
    def _only_doors_open(self) -> Self:
        if self.state and self.kind not in {"door", "secret"}:
            raise ValueError(f"Only a door has a state, and this one's kind is “{self.kind}”.")
        return self


def with_walls(floor: Scene, new: Sequence[NewWall]) -> Scene:
    """Each is added just as it is given."""
    require_room(len(floor.walls) + len(new))
    taken = {wall.id for wall in floor.walls}
    for wanted in filter(None, (one.id for one in new)):
        if wanted in taken:
            raise Refusal(f"The id {quoted(wanted)} is taken by another wall.", "walls")
        taken.add(wanted)
    spare, walls, doors = unused_ids(taken), [], []
    for one in new:
        wall = Wall(
            id=one.id or next(spare), start=rounded(one.start), end=rounded(one.end), kind=one.kind
        )
        require_on_floor(floor, wall)
        walls.append(wall)
        if door := door_of(wall, one.state):
            doors.append(door)
    return replace(floor, walls=floor.walls + tuple(walls), doors=floor.doors + tuple(doors))


class AddWalls(Command):
    """A wall with no `id` is given one. A door is closed unless its `state` says otherwise."""

    do = "add_walls"
    plays = "anywhere"

    scene: Id | None = None
    walls: Annotated[tuple[NewWall, ...], Field(max_length=MOST_WALLS)]

    def run(self, play: AnyPlay) -> None:
        floor = with_walls(laid_mat(play), self.walls)
        build(play, floor, f"adds {described([one.kind for one in self.walls])}")
