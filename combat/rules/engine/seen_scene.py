"""The scene that is shown, as a seat knows it."""

from dataclasses import dataclass

from shapely.geometry.base import BaseGeometry

from combat.rules.engine.scene import Door, Fog, Grid, Label, Obstacle, Patch, Point, Scene, Wall
from combat.rules.memo import Rows, memoized, shared_by_rows
from combat.rules.scenes.geometry.known_floor import known_rows
from combat.rules.scenes.geometry.known_walls import (
    KnownWall,
    KnownWalls,
    known_obstacles,
    known_walls,
)
from combat.rules.scenes.geometry.visibility import visible_from
from combat.rules.scenes.tiles import Tile, tiles_of


@dataclass(frozen=True, kw_only=True, eq=False)
class SeenScene:
    id: str
    name: str
    has_floor: bool
    width: float
    height: float
    picture: str  # under fog, players are served it masked
    tiles: tuple[Tile, ...]
    grid: Grid
    obstacles: tuple[Obstacle, ...]
    walls: KnownWalls
    fog: Fog
    known: Rows[Patch] | None  # to the heroes, without its rim. With fog off, None
    bright: tuple[BaseGeometry, ...]  # what each hero sees now, if the fog goes by their sight
    is_locked: bool
    # For the GM alone.
    sight: float | None = None
    entrance: Point | None = None
    notes: str | None = None
    notes_picture: str = ""
    labels: tuple[Label, ...] = ()


@memoized
def _as_it_stands(wall: Wall, door: Door | None) -> KnownWall:
    state = (door.state if door else "closed") if wall.is_door else None
    return KnownWall(id=wall.id, start=wall.start, end=wall.end, kind=wall.kind, state=state)


class _AsBuilt:
    """The GM's: whole, under their own ids, with their secrets and locks."""

    def __init__(self, walls: tuple[Wall, ...]) -> None:
        self._lines = Rows(tuple(_as_it_stands(wall, None) for wall in walls if not wall.is_door))
        self._doorways = {wall.id: wall for wall in walls if wall.is_door}
        self._closed = {name: _as_it_stands(wall, None) for name, wall in self._doorways.items()}

    def with_doors(self, doors: tuple[Door, ...]) -> KnownWalls:
        standing = self._closed.copy()
        for door in doors:
            if wall := self._doorways.get(door.id):
                standing[door.id] = _as_it_stands(wall, door)
        return KnownWalls(self._lines, tuple(standing.values()))


_built_from = shared_by_rows(_AsBuilt)


@memoized
def _as_built(scene: Scene) -> _AsBuilt:
    """Kept with the scene, so that it is there for the next door."""
    return _built_from(scene.walls)


def _walls(scene: Scene, is_gm: bool) -> KnownWalls:
    if is_gm and scene.walls:
        return _as_built(scene).with_doors(scene.doors)
    return known_walls(scene)


@memoized
def see_scene(scene: Scene, is_gm: bool, close: float, eyes: tuple[Point, ...]) -> SeenScene:
    sees_all = is_gm or scene.fog == "off"
    return SeenScene(
        id=scene.id,
        name=scene.name,
        has_floor=scene.has_floor,
        width=scene.width,
        height=scene.height,
        picture=scene.picture,
        tiles=tiles_of(scene, is_gm, close),
        grid=scene.grid,
        obstacles=scene.obstacles if sees_all else known_obstacles(scene, close),
        walls=_walls(scene, is_gm),
        fog=scene.fog,
        known=None if scene.fog == "off" else known_rows(scene),
        bright=tuple(visible_from(scene, eye) for eye in eyes),
        is_locked=scene.is_locked,
        sight=scene.sight if is_gm else None,
        entrance=scene.entrance if is_gm else None,
        notes=scene.notes if is_gm else None,
        notes_picture=scene.notes_picture if is_gm else "",
        labels=scene.labels if is_gm else (),
    )
