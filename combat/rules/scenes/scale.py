"""Setting a floor's scale and lining up its grid.

Both are given as shares of the floor, so a command that is sent twice does the same as once.
"""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from combat.rules.engine.command import Command, Preview
from combat.rules.engine.fields import OptionalName
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.scene import Scene
from combat.rules.refusal import Refusal
from combat.rules.scenes.lengths import read_length
from combat.rules.scenes.mat import LONGEST_SIDE, SHORTEST_SIDE, MatChanged, lay
from combat.rules.scenes.rescaling import rescaled
from combat.rules.scenes.settings import SMALLEST_SQUARE, scene_of
from combat.rules.scenes.walls import build

MOST_SQUARES = 500  # across the floor
Share = Annotated[float, Field(ge=0, le=1)]


def floor_of(play: AnyPlay) -> Scene:
    if not (scene := scene_of(play)).has_floor:
        raise Refusal("A backdrop has no scale and no grid. Give it a floor first.")
    return scene


def require_size(width: float, height: float, units: str, field: str) -> None:
    size = f"That would make the floor {width:.4g} by {height:.4g} {units}"
    if round(min(width, height), 3) < SHORTEST_SIDE:
        raise Refusal(f"{size}, which is too small: a side is at least {SHORTEST_SIDE}.", field)
    if round(max(width, height), 3) > LONGEST_SIDE:
        size = f"That would make the floor {width:.0f} by {height:.0f} {units}"
        raise Refusal(f"{size}, which is too large: a side is at most {LONGEST_SIDE}.", field)


def _rescale(play: AnyPlay, floor: Scene, width: float, field: str) -> None:
    by = width / floor.width
    require_size(width, floor.height * by, play.game.scale.units, field)
    if round(width, 3) == floor.width:
        build(play, floor, "changes the grid")
    else:
        lay(play, rescaled(play, floor, by))
        play.tell(MatChanged(who=play.sender.name, change="changed"))


class RescaleScene(Command):
    """Something that spans `share` of the floor's width is `length` long. All keep their spots."""

    do = "rescale_scene"
    plays = "anywhere"

    length: OptionalName = ""
    share: Annotated[float, Field(ge=1e-6, le=LONGEST_SIDE)] = 1

    def run(self, play: AnyPlay) -> None:
        floor, length = floor_of(play), read_length(self.length, play.game.scale.units, "length")
        _rescale(play, floor, length / self.share, "length")

    def preview(self, play: AnyPlay) -> Preview:
        self.run(play)
        floor = floor_of(play)
        size = f"{floor.width:.4g} by {floor.height:.4g} {play.game.scale.units}"
        note = f"The floor becomes {size}. Everything keeps its spot on it."
        if floor.sight and floor.fog == "sight":
            note += f" Heroes see as much of it: {floor.sight:.4g} {play.game.scale.units}."
        return Preview(note=note)


class LineUpGrid(Command):
    """Changes only what it names. `square`, a square's length, also sets the floor's scale."""

    do = "line_up_grid"
    plays = "anywhere"

    across: Annotated[float, Field(ge=1, le=MOST_SQUARES, title="squares across")] | None = None
    offset: tuple[Share, Share] | None = None  # of the first lines, as shares of a square
    square: OptionalName = ""
    shown: bool | None = None
    snap: bool | None = None

    def run(self, play: AnyPlay) -> None:
        floor, scale = floor_of(play), play.game.scale
        grid = replace(floor.grid, **self.model_dump(include={"shown", "snap"}, exclude_none=True))
        size = floor.width / self.across if self.across else grid.size or scale.token_size
        if self.across or self.square:
            grid = replace(grid, size=round(size, 6))
        if self.offset:
            x, y = (round(share * size, 3) for share in self.offset)
            grid = replace(grid, corner=(x, y))
        square = read_length(self.square, scale.units, "square") if self.square else size
        if square < SMALLEST_SQUARE and (self.across or self.square):
            raise Refusal(
                f"A square would be {square:.2g} {scale.units}, and the least is "
                f"{SMALLEST_SQUARE}. Say how long a square is.",
                "square",
            )
        if self.square:
            _rescale(play, replace(floor, grid=grid), floor.width * square / size, "square")
        else:
            build(play, replace(floor, grid=grid), "changes the grid")
