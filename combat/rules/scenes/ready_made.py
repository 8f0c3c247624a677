"""The scenes that a game ships: `ready_made_scenes.json`, and a drawing of each in `floors/`.

A drawing is an SVG, which `scripts/draw_floors.py` turns into the WebP that fog can mask.
Saved scenes name these drawings and browsers keep them, so a new layout needs a new name.
"""

import json
from collections.abc import Mapping
from functools import lru_cache
from importlib import resources

import shapely
from pydantic import TypeAdapter

from combat.rules.engine.game import AnyGame
from combat.rules.engine.scene import Scene
from combat.rules.refusal import Refusal
from combat.rules.scenes.geometry.known_floor import with_known
from combat.rules.words import quoted

PICTURE_PREFIX = "ready-made-"  # an upload's slug never has a hyphen


def _with_tops_known(scene: Scene, close: float) -> Scene:
    """Nobody can see into a tall obstacle, so a roof would otherwise stay a hole in the picture."""
    for one in scene.obstacles:
        if one.kind == "tall":
            top = shapely.box(one.x, one.y, one.x + one.width, one.y + one.height)
            scene = with_known(scene, top, close)
    return scene


@lru_cache(maxsize=32)
def ready_made_scenes(game: AnyGame) -> tuple[Scene, ...]:
    if not game.ready_made_in:
        return ()
    file = resources.files(game.ready_made_in) / "ready_made_scenes.json"
    if not file.is_file():
        return ()
    scenes = TypeAdapter(tuple[Scene, ...]).validate_python(json.loads(file.read_text("utf-8")))
    return tuple(_with_tops_known(scene, game.scale.close) for scene in scenes)


def ready_made_scene(game: AnyGame, name: str) -> Scene:
    for scene in ready_made_scenes(game):
        if scene.name == name:
            return scene
    raise Refusal(f"There is no ready-made scene {quoted(name)}.", "ready_made")


@lru_cache(maxsize=32)
def drawings_of(game: AnyGame) -> Mapping[str, bytes]:
    """Each drawing's WebP, by the slug that stands for it in `Scene.picture`."""
    return {
        scene.picture: resources.files(game.ready_made_in)
        .joinpath(f"floors/{scene.picture.removeprefix(PICTURE_PREFIX)}.webp")
        .read_bytes()
        for scene in ready_made_scenes(game)
    }
