"""The GM's dialogs for one scene: its name, notes, picture, size, grid and scenery."""

from typing import Any, get_args

from combat.rules.engine.fields import LONGEST_NAME, read
from combat.rules.engine.game import Scale
from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.scene import Label, Obstacle, ObstacleKind
from combat.rules.engine.seen_scene import SeenScene
from combat.rules.refusal import Refusal
from combat.rules.scenes.notes import DescribeScene
from combat.rules.scenes.obstacles import AddObstacle, RemoveObstacle, Shape
from combat.rules.scenes.rescaling import LayMat
from combat.rules.scenes.reshaping import ReshapeScene
from combat.rules.scenes.scale import LineUpGrid, RescaleScene
from combat.rules.scenes.settings import RemoveLabel, SetScene
from combat.rules.value import Value
from combat.screens.dialog import Builders, Dialog, Request
from combat.screens.payload import Payload, command
from combat.table.library.picture_decoding import MOST_MEGABYTES


class Reshaping(Value):
    """A change of picture, size or kind, and what it would move."""

    command: Payload
    upset: str


def _reshaping(seen: AnyPerception, scene: SeenScene, **change: object) -> Reshaping:
    upset = seen.foretell(read(ReshapeScene, change)).note
    return Reshaping(command(ReshapeScene, scene=scene.id, **change), upset)


class NoScene(Dialog):
    template = "table/dialogs/no_scene.html"
    lay_floor = command(LayMat)


class SceneSettings(Dialog):
    """Each command names its scene, since another may be shown while the dialog is open."""

    template = "table/dialogs/scene_settings.html"
    longest_name = LONGEST_NAME
    most_megabytes = MOST_MEGABYTES
    shapes = tuple((shape, shape.capitalize()) for shape in get_args(Shape))
    kinds = tuple((kind, kind.capitalize()) for kind in get_args(ObstacleKind))

    scene: SeenScene
    scale: Scale
    other_kind: Reshaping
    without_picture: Reshaping

    @property
    def baseline(self) -> dict[str, str | None]:
        return {"name": self.scene.name, "notes": self.scene.notes}

    @property
    def square(self) -> float:
        return self.scene.grid.size or self.scale.token_size

    @property
    def describe(self) -> Payload:
        return command(DescribeScene, scene=self.scene.id)

    @property
    def remove_notes_picture(self) -> Payload:
        return command(SetScene, scene=self.scene.id, notes_picture="")

    @property
    def lift_fog(self) -> Payload:
        return command(SetScene, scene=self.scene.id, fog="off")

    @property
    def rescale(self) -> Payload:
        return command(RescaleScene, scene=self.scene.id)

    @property
    def resize(self) -> Payload:
        return command(ReshapeScene, scene=self.scene.id)

    @property
    def line_up_grid(self) -> Payload:
        return command(LineUpGrid, scene=self.scene.id)

    @property
    def add_obstacle(self) -> Payload:
        return command(AddObstacle, scene=self.scene.id)

    def erase(self, thing: Obstacle | Label) -> Payload:
        if isinstance(thing, Label):
            return command(RemoveLabel, scene=self.scene.id, label=thing.id)
        return command(RemoveObstacle, scene=self.scene.id, obstacle=thing.id)


class NextPicture(Dialog):
    template = "table/dialogs/scene_picture.html"
    scene: SeenScene
    picture: str
    use: Reshaping


def scene_settings(request: Request[Any]) -> Dialog:
    request.require_gm()
    seen = request.perception
    if (scene := seen.scene) is None:
        return NoScene()
    other_kind = _reshaping(seen, scene, has_floor=not scene.has_floor)
    return SceneSettings(scene, seen.game.scale, other_kind, _reshaping(seen, scene, picture=""))


def next_picture(request: Request[Any]) -> NextPicture:
    request.require_gm()
    seen, picture = request.perception, request.query.get("picture", "")
    if seen.scene is None or not picture:
        raise Refusal("Choose a picture in a scene's settings first.")
    use = _reshaping(seen, seen.scene, picture=picture, shape=request.query.get("shape"))
    return NextPicture(seen.scene, picture, use)


DIALOGS: Builders = {"scene-settings": scene_settings, "scene-picture": next_picture}
