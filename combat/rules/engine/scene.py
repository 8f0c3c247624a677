"""A scene as it is saved: a place, with all that stays in it but its cast."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal

Point = tuple[float, float]  # in the game's unit, from the top left
ObstacleKind = Literal["scenery", "low", "tall"]
WallKind = Literal["wall", "door", "secret", "window", "low"]
DoorState = Literal["closed", "open", "locked"]
Fog = Literal["off", "manual", "sight"]


@dataclass(frozen=True, kw_only=True)
class Obstacle:
    id: int
    label: str
    shape: str
    x: float
    y: float
    width: float
    height: float
    kind: ObstacleKind = "scenery"


@dataclass(frozen=True, kw_only=True)
class Wall:
    id: str
    start: Point
    end: Point
    kind: WallKind = "wall"

    @property
    def is_door(self) -> bool:
        return self.kind in {"door", "secret"}


@dataclass(frozen=True, kw_only=True)
class Door:
    """How a door stands. It is kept apart from its wall, so that opening it changes no walls."""

    id: str  # its wall's
    state: DoorState = "closed"
    is_found: bool = False  # a secret one, once it has been opened


@dataclass(frozen=True, kw_only=True)
class Patch:
    """What the heroes know of one square of the floor. Exploring changes only a few of them."""

    id: str  # "column,row,side"
    outline: str  # as well-known text


@dataclass(frozen=True, kw_only=True)
class Label:
    """Words on the floor that only the GM sees."""

    id: int
    text: str
    at: Point


@dataclass(frozen=True, kw_only=True)
class Grid:
    size: float | None = None  # of a square; by default, a token's
    corner: Point = (0.0, 0.0)  # of any one square
    shown: bool = True
    snap: bool = False


@dataclass(frozen=True, kw_only=True)
class Scene:
    """The defaults are those of a mat that was saved before there were scenes."""

    # Undo keeps these row by row.
    row_fields: ClassVar[tuple[str, ...]] = ("obstacles", "labels", "walls", "doors", "known")

    id: str = "mat"
    name: str = "The mat"
    has_floor: bool = True  # without one it is a backdrop, with no scale and no tokens
    width: float
    height: float
    picture: str = ""
    grid: Grid = Grid()
    obstacles: tuple[Obstacle, ...] = ()
    walls: tuple[Wall, ...] = ()
    doors: tuple[Door, ...] = ()  # one that is not listed is closed
    fog: Fog = "off"
    sight: float | None = None  # how far a hero sees, if not as far as the walls allow
    known: tuple[Patch, ...] = ()  # the floor that was seen or revealed
    is_locked: bool = False  # players cannot move their tokens
    entrance: Point | None = None
    notes: str = ""
    notes_picture: str = ""  # for the GM alone, like the notes
    labels: tuple[Label, ...] = ()
    # Travellers, when they last left; and on a backdrop everyone, when it last had a floor.
    stood: Mapping[str, Point] = field(default_factory=dict)
