"""A scene as it is saved: a place, with all that stays in it but its cast."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

Point = tuple[float, float]  # in the game's unit, from the top left


@dataclass(frozen=True, kw_only=True)
class Obstacle:
    id: int
    label: str
    shape: str
    x: float
    y: float
    width: float
    height: float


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

    row_fields: ClassVar[tuple[str, ...]] = ("obstacles", "labels")  # undo keeps these row by row

    id: str = "mat"
    name: str = "The mat"
    has_floor: bool = True  # without one it is a backdrop, with no scale and no tokens
    width: float
    height: float
    picture: str = ""
    grid: Grid = Grid()
    obstacles: tuple[Obstacle, ...] = ()
    is_locked: bool = False  # players cannot move their tokens
    entrance: Point | None = None
    notes: str = ""
    notes_picture: str = ""  # for the GM alone, like the notes
    labels: tuple[Label, ...] = ()
    # Travellers, when they last left; and on a backdrop everyone, when it last had a floor.
    stood: Mapping[str, Point] = field(default_factory=dict)
