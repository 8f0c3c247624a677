"""The scene that is shown, as a seat knows it."""

from dataclasses import dataclass

from combat.rules.engine.scene import Grid, Label, Obstacle, Point, Scene
from combat.rules.memo import memoized


@dataclass(frozen=True, kw_only=True, eq=False)
class SeenScene:
    id: str
    name: str
    has_floor: bool
    width: float
    height: float
    picture: str
    grid: Grid
    obstacles: tuple[Obstacle, ...]
    is_locked: bool
    # For the GM alone.
    entrance: Point | None = None
    notes: str | None = None
    notes_picture: str = ""
    labels: tuple[Label, ...] = ()


@memoized
def see_scene(scene: Scene, is_gm: bool) -> SeenScene:
    return SeenScene(
        id=scene.id,
        name=scene.name,
        has_floor=scene.has_floor,
        width=scene.width,
        height=scene.height,
        picture=scene.picture,
        grid=scene.grid,
        obstacles=scene.obstacles,
        is_locked=scene.is_locked,
        entrance=scene.entrance if is_gm else None,
        notes=scene.notes if is_gm else None,
        notes_picture=scene.notes_picture if is_gm else "",
        labels=scene.labels if is_gm else (),
    )
