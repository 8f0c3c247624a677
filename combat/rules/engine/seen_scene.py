"""The scene that is shown, as a seat knows it."""

from dataclasses import dataclass

from shapely.geometry.base import BaseGeometry

from combat.rules.engine.scene import Door, Fog, Grid, Label, Obstacle, Patch, Point, Scene, Wall
from combat.rules.memo import memoized, shared_by_rows
from combat.rules.scenes.geometry.known_walls import KnownWall, known_obstacles, known_walls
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
    walls: tuple[KnownWall, ...]
    fog: Fog
    known: tuple[Patch, ...] | None  # to the heroes, without its rim. With fog off, None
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
    """With every door closed."""

    def __init__(self, walls: tuple[Wall, ...]) -> None:
        self.walls = [_as_it_stands(wall, None) for wall in walls]
        self.place_of = {wall.id: place for place, wall in enumerate(walls)}


_as_built = shared_by_rows(_AsBuilt)


class _AllWalls:
    """The GM's: whole, under their own ids, with their secrets and locks."""

    def __init__(self, walls: tuple[Wall, ...], doors: tuple[Door, ...]) -> None:
        self._built = _as_built(walls)  # kept, so that it is there for the next door
        standing = self._built.walls.copy()
        for door in doors:
            if (place := self._built.place_of.get(door.id)) is not None:
                standing[place] = _as_it_stands(walls[place], door)
        self.walls = tuple(standing)


_all_walls = shared_by_rows(_AllWalls)


def _walls(scene: Scene, is_gm: bool, close: float) -> tuple[KnownWall, ...]:
    if not scene.walls:
        return ()
    return _all_walls(scene.walls, scene.doors).walls if is_gm else known_walls(scene, close)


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
        walls=_walls(scene, is_gm, close),
        fog=scene.fog,
        known=None if scene.fog == "off" else scene.known,
        bright=tuple(visible_from(scene, eye) for eye in eyes),
        is_locked=scene.is_locked,
        sight=scene.sight if is_gm else None,
        entrance=scene.entrance if is_gm else None,
        notes=scene.notes if is_gm else None,
        notes_picture=scene.notes_picture if is_gm else "",
        labels=scene.labels if is_gm else (),
    )
