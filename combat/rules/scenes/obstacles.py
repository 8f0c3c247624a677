"""The boxes and rounds that the GM draws on a floor: scenery, low things and tall things."""

from dataclasses import replace
from itertools import count
from typing import Annotated, Literal

from pydantic import Field

from combat.rules.engine.command import Command
from combat.rules.engine.fields import OptionalName
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.scene import Obstacle, ObstacleKind, Scene
from combat.rules.refusal import Refusal
from combat.rules.scenes.mat import LONGEST_SIDE, MatChanged, laid_mat, on_mat
from combat.rules.scenes.walls import build

MOST_OBSTACLES = 100
Shape = Literal["box", "round"]
Length = Annotated[float, Field(gt=0, le=LONGEST_SIDE)]


def _tell(play: AnyPlay, change: MatChanged) -> None:
    """Under fog, even that an obstacle has changed would tell of unseen floor."""
    if laid_mat(play).fog == "off":
        play.tell(change)
    else:
        play.note(change)


class AddObstacle(Command):
    """Scenery blocks nothing. A low one gives cover, and a tall one blocks sight and moves."""

    do = "add_obstacle"
    plays = "anywhere"
    label: OptionalName = ""
    shape: Shape = "box"
    kind: ObstacleKind = "scenery"
    x: float
    y: float
    width: Length
    height: Length

    def run(self, play: AnyPlay) -> None:
        mat = laid_mat(play)
        if len(mat.obstacles) >= MOST_OBSTACLES:
            raise Refusal(f"A scene holds at most {MOST_OBSTACLES} obstacles.")
        x, y = on_mat(mat, (self.x, self.y), "x")
        used = {obstacle.id for obstacle in mat.obstacles}
        number = next(number for number in count(1) if number not in used)
        obstacle = replace(Obstacle(id=number, **self.model_dump(exclude={"scene"})), x=x, y=y)
        play.setting = replace(play.setting, mat=replace(mat, obstacles=(*mat.obstacles, obstacle)))
        _tell(play, MatChanged(who=play.sender.name, change="obstacle_added", label=self.label))


def _obstacle(mat: Scene, number: int) -> Obstacle:
    for obstacle in mat.obstacles:
        if obstacle.id == number:
            return obstacle
    raise Refusal("There is no such obstacle.", "obstacle")


class MoveObstacle(Command):
    do = "move_obstacle"
    plays = "anywhere"
    obstacle: int
    x: float
    y: float

    def run(self, play: AnyPlay) -> None:
        mat = laid_mat(play)
        moved, (x, y) = _obstacle(mat, self.obstacle), on_mat(mat, (self.x, self.y), "x")
        obstacles = tuple(replace(o, x=x, y=y) if o is moved else o for o in mat.obstacles)
        play.setting = replace(play.setting, mat=replace(mat, obstacles=obstacles))
        _tell(play, MatChanged(who=play.sender.name, change="obstacle_moved", label=moved.label))


class ChangeObstacle(Command):
    """Changes only what it names."""

    do = "change_obstacle"
    plays = "anywhere"
    obstacle: int
    label: OptionalName | None = None
    shape: Shape | None = None
    kind: ObstacleKind | None = None
    x: float | None = None
    y: float | None = None
    width: Length | None = None
    height: Length | None = None

    def run(self, play: AnyPlay) -> None:
        mat = laid_mat(play)
        old = _obstacle(mat, self.obstacle)
        new = replace(old, **self.model_dump(exclude={"scene", "obstacle"}, exclude_none=True))
        if (new.x, new.y) != (old.x, old.y):
            x, y = on_mat(mat, (new.x, new.y), "x")
            new = replace(new, x=x, y=y)
        obstacles = tuple(new if one is old else one for one in mat.obstacles)
        build(play, replace(mat, obstacles=obstacles), "changes an obstacle")


class RemoveObstacle(Command):
    do = "remove_obstacle"
    plays = "anywhere"
    obstacle: int

    def run(self, play: AnyPlay) -> None:
        mat = laid_mat(play)
        gone = _obstacle(mat, self.obstacle)
        left = tuple(obstacle for obstacle in mat.obstacles if obstacle is not gone)
        play.setting = replace(play.setting, mat=replace(mat, obstacles=left))
        _tell(play, MatChanged(who=play.sender.name, change="obstacle_removed"))
