"""Adding a map maker's scene whole, so that one undo takes it back."""

from typing import Annotated, Literal

from pydantic import Field

from combat.rules.engine.command import Command
from combat.rules.engine.fields import Id, Name
from combat.rules.engine.offstage import Stage
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.scene import Grid, Point, Scene
from combat.rules.refusal import Refusal
from combat.rules.scenes.catalogue import SceneListed
from combat.rules.scenes.mat import LONGEST_SIDE, Side, is_on, new_scene_id
from combat.rules.scenes.settings import SMALLEST_SQUARE
from combat.rules.scenes.walls import MOST_WALLS, NewWall, with_walls


class ImportScene(Command):
    do = "import_scene"
    plays = "on_scenes"

    id: Id | None = None
    name: Name
    picture: Id | Literal[""] = ""
    width: Side
    height: Side
    square: Annotated[float, Field(ge=SMALLEST_SQUARE, le=LONGEST_SIDE)]
    entrance: Point
    walls: Annotated[tuple[NewWall, ...], Field(max_length=MOST_WALLS)] = ()

    def run(self, play: AnyPlay) -> None:
        scene = Scene(
            id=new_scene_id(play, self.id),
            name=self.name,
            picture=self.picture,
            width=self.width,
            height=self.height,
            grid=Grid(size=self.square, shown=not self.picture),  # a picture has its own
            entrance=self.entrance,
            fog="sight",
        )
        if not is_on(scene, self.entrance):
            raise Refusal("That is off the floor.", "entrance")
        stage = Stage(with_walls(scene, self.walls), {})
        play.offstage = play.offstage.amended({scene.id: stage})
        play.note(SceneListed(who=play.sender.name, change="added", name=scene.name))
