"""The GM's dialog for laying the mat, its picture and its obstacles."""

from dataclasses import dataclass
from typing import Any, get_args

from combat.rules.engine.game import Scale
from combat.rules.engine.scene import Obstacle
from combat.rules.engine.seen_scene import SeenScene
from combat.rules.scenes.mat import LayMat, RemoveMat
from combat.rules.scenes.obstacles import AddObstacle, RemoveObstacle
from combat.screens.dialog import Builders, Dialog, Request
from combat.screens.payload import Payload, arguments, command


@dataclass(frozen=True)
class MatDialog(Dialog):
    template = "table/dialogs/mat.html"
    mat: SeenScene | None
    scale: Scale

    shapes = tuple(
        (shape, shape.capitalize())
        for shape in get_args(AddObstacle.model_fields["shape"].annotation)
    )
    lay = command(LayMat)
    take_picture_off = command(LayMat, picture="")
    roll_up = command(RemoveMat)
    add_obstacle = command(AddObstacle)
    remove_obstacle = command(RemoveObstacle)

    @property
    def size(self) -> tuple[float, float]:
        return (self.mat.width, self.mat.height) if self.mat else self.scale.mat_size

    def choosing(self, obstacle: Obstacle) -> Payload:
        return arguments(RemoveObstacle, obstacle=obstacle.id)


def mat_dialog(request: Request[Any]) -> MatDialog:
    request.require_gm()
    return MatDialog(request.perception.mat, request.perception.game.scale)


DIALOGS: Builders = {"mat": mat_dialog}
