"""Checking a scene's walls, doors and known floor. A fault's place is within the scene.

Every undo in a file has its scene checked again, so rows that have passed are remembered.
"""

from dataclasses import dataclass
from typing import cast

from pydantic import TypeAdapter

from combat.exchange.places import Fault, reading, refuse_repeats
from combat.rules.engine.fields import Id
from combat.rules.engine.scene import Door, Patch, Scene, Wall
from combat.rules.memo import memoized, shared_by_rows
from combat.rules.scenes.geometry.known_floor import MOST_ACROSS, fault_in, square_of
from combat.rules.scenes.mat import LONGEST_SIDE
from combat.rules.scenes.settings import FARTHEST_SIGHT
from combat.rules.scenes.walls import MOST_WALLS
from combat.rules.words import quoted

_ID: TypeAdapter[str] = TypeAdapter(Id)
_MOST_ROWS = {"walls": MOST_WALLS, "doors": MOST_WALLS, "known": MOST_ACROSS**2}


@dataclass
class _SoundWalls:
    door_ids: set[str]


def check_walls_and_fog(scene: Scene) -> None:
    if scene.sight is not None and not 0 < scene.sight <= FARTHEST_SIGHT:
        raise Fault(("sight",), "the number is out of range")
    for field, most in _MOST_ROWS.items():
        if len(getattr(scene, field)) > most:
            raise Fault((field,), f"the most is {most}")
    _check_doors(scene.doors, _check_walls(scene.walls).door_ids)
    _check_known(scene.known)


@shared_by_rows
def _check_walls(rows: tuple[object, ...]) -> _SoundWalls:
    walls = cast("tuple[Wall, ...]", rows)
    for index, wall in enumerate(walls):
        try:
            _check_wall(wall)
        except Fault as fault:
            raise Fault(("walls", index, *fault.place), fault.cause) from None
    refuse_repeats(("walls",), "id", (wall.id for wall in walls))
    return _SoundWalls({wall.id for wall in walls if wall.is_door})


@memoized
def _check_wall(wall: Wall) -> bool:
    with reading("id"):
        _ID.validate_python(wall.id)
    for end in ("start", "end"):
        if not all(-LONGEST_SIDE <= number <= 2 * LONGEST_SIDE for number in getattr(wall, end)):
            raise Fault((end,), "it is off the floor")
    return True


def _check_doors(doors: tuple[Door, ...], door_ids: set[str]) -> None:
    refuse_repeats(("doors",), "id", (door.id for door in doors))
    for index, door in enumerate(doors):
        if door.id not in door_ids:
            raise Fault(("doors", index, "id"), f"no door among the walls is {quoted(door.id)}")


def _check_known(known: tuple[Patch, ...]) -> None:
    refuse_repeats(("known",), "id", (patch.id for patch in known))
    for index, patch in enumerate(known):
        if cause := _fault_in(patch):
            raise Fault(("known", index), cause)
        if _side(patch) != _side(known[0]):
            raise Fault(("known", index, "id"), "it is not of the same size as known[0]")


@memoized
def _fault_in(patch: Patch) -> str:
    return fault_in([patch]) or ""


def _side(patch: Patch) -> float:
    left, _, right, _ = square_of(patch)
    return right - left
