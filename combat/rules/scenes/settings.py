"""A scene's name, notes, entrance, grid and fog, and the GM's labels on its floor."""

from dataclasses import replace
from itertools import count
from typing import Annotated, Any, Literal

from pydantic import Field

from combat.rules.engine.command import Command
from combat.rules.engine.events import Event
from combat.rules.engine.fields import Id, Input, Name, Notes, Sentence
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.scene import Fog, Label, Point, Scene
from combat.rules.refusal import Refusal
from combat.rules.scenes.mat import LONGEST_SIDE, laid_mat, lay, on_mat
from combat.rules.scenes.walls import build

MOST_LABELS = 100
SMALLEST_SQUARE = 0.1
FARTHEST_SIGHT = 10_000

_PARTS = {
    "fog": "changes the fog",
    "sight": "changes how far heroes see",
    "entrance": "changes the entrance",
    "grid": "changes the grid",
}

Offset = Annotated[float, Field(ge=-LONGEST_SIDE, le=LONGEST_SIDE)]


class SceneSet(Event, kind="scene_set"):
    says = "changes the scene {name}"
    name: str


def scene_of(play: AnyPlay) -> Scene:
    if play.scene is None:
        raise Refusal("No scene is shown. Name one.", "scene")
    return play.scene


def save(play: AnyPlay, scene: Scene) -> None:
    """A change that is told to nobody."""
    if scene != play.scene:
        lay(play, scene)
        play.note(SceneSet(who=play.sender.name, name=scene.name))


class GridChange(Input):
    size: Annotated[float, Field(ge=SMALLEST_SQUARE, le=LONGEST_SIDE)] | None = None
    corner: tuple[Offset, Offset] | None = None
    shown: bool | None = None
    snap: bool | None = None


class SetScene(Command):
    """Changes only what it names. Null takes the `entrance` away, or the limit on `sight`."""

    do = "set_scene"
    plays = "anywhere"

    scene: Id | None = None
    name: Name | None = None
    notes: Notes | None = None
    notes_picture: Literal[""] | None = None
    has_floor: bool | None = None
    entrance: Point | None = None
    grid: GridChange | None = None
    fog: Fog | None = None
    sight: Annotated[float, Field(gt=0, le=FARTHEST_SIGHT)] | None = None

    def run(self, play: AnyPlay) -> None:
        scene = scene_of(play)
        named: dict[str, Any] = self.model_dump(
            include={"name", "notes", "notes_picture", "has_floor", "fog"}, exclude_none=True
        )
        if "entrance" in self.model_fields_set:
            named["entrance"] = self.entrance and on_mat(scene, self.entrance, "entrance")
        if "sight" in self.model_fields_set:
            named["sight"] = self.sight
        if self.grid:
            named["grid"] = replace(scene.grid, **self.grid.model_dump(exclude_none=True))
        if named and named.keys() <= _PARTS.keys():
            build(play, replace(scene, **named), _PARTS[next(iter(named))])
        else:
            save(play, replace(scene, **named))


def _label(floor: Scene, number: int) -> Label:
    for label in floor.labels:
        if label.id == number:
            return label
    raise Refusal("There is no such label.", "label")


class AddLabel(Command):
    do = "add_label"
    plays = "anywhere"

    text: Sentence
    at: Point

    def run(self, play: AnyPlay) -> None:
        floor = laid_mat(play)
        if len(floor.labels) >= MOST_LABELS:
            raise Refusal(f"A scene holds at most {MOST_LABELS} labels.")
        used = {label.id for label in floor.labels}
        number = next(number for number in count(1) if number not in used)
        label = Label(id=number, text=self.text, at=on_mat(floor, self.at, "at"))
        build(play, replace(floor, labels=(*floor.labels, label)), "adds a label")


class ChangeLabel(Command):
    do = "change_label"
    plays = "anywhere"

    label: int
    text: Sentence | None = None
    at: Point | None = None

    def run(self, play: AnyPlay) -> None:
        floor = laid_mat(play)
        old = _label(floor, self.label)
        new = replace(
            old, text=self.text or old.text, at=on_mat(floor, self.at, "at") if self.at else old.at
        )
        labels = tuple(new if one is old else one for one in floor.labels)
        build(play, replace(floor, labels=labels), "changes a label")


class RemoveLabel(Command):
    do = "remove_label"
    plays = "anywhere"

    label: int

    def run(self, play: AnyPlay) -> None:
        floor = laid_mat(play)
        gone = _label(floor, self.label)
        labels = tuple(one for one in floor.labels if one is not gone)
        build(play, replace(floor, labels=labels), "erases a label")
