"""Changing a scene's size, picture or kind. Nothing is deleted, and what moves is said first."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from combat.rules.engine.command import Command, Preview
from combat.rules.engine.fields import Id, OptionalName
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.scene import Point, Scene
from combat.rules.refusal import Refusal
from combat.rules.scenes.lengths import read_length
from combat.rules.scenes.mat import LONGEST_SIDE, SHORTEST_SIDE, MatChanged, is_on, lay
from combat.rules.scenes.rescaling import forget_sightings_beyond, kept_on_new_picture
from combat.rules.scenes.scale import require_size
from combat.rules.scenes.settings import scene_of
from combat.rules.scenes.walls import is_off_floor
from combat.rules.words import counted, listed

_MOST_NAMED = 3


def _nearest(floor: Scene, at: Point) -> Point:
    return min(at[0], floor.width), min(at[1], floor.height)


def _shaped(width: float, shape: float) -> tuple[float, float]:
    """As near that width as a floor of that shape can be."""
    width = max(SHORTEST_SIDE / shape, min(width, LONGEST_SIDE / shape))
    return round(width, 3), round(width * shape, 3)


def _named(names: list[str], kind: str) -> str:
    return listed(names) if len(names) <= _MOST_NAMED else counted(len(names), kind)


def _change_of_kind(play: AnyPlay, was: Scene, now: Scene) -> list[str]:
    if was.has_floor == now.has_floor or not play.combatants:
        return []
    if was.has_floor:
        tokens = counted(len(play.combatants), "token")
        return [f"Out of sight on a backdrop: {tokens}. A floor brings all back where they stood."]
    new = [one.name for one in play.combatants.values() if one.id not in was.stood]
    return [f"Given a new place on the floor: {_named(new, 'token')}."] if new else []


def _change_of_size(play: AnyPlay, now: Scene) -> list[str]:
    places = {**now.stood, **{who: one.at for who, one in play.combatants.items() if one.at}}
    off = [who for who, at in places.items() if not is_on(now, at)]
    present = [play.combatants[who].name for who in off if who in play.combatants]
    moved = [_named(present, "token")] if present else []
    if away := len(off) - len(present):
        moved.append(f"where {counted(away, 'traveller')} last stood")
    if now.entrance and not is_on(now, now.entrance):
        moved.append("the entrance")
    beyond = {
        "obstacle": sum(not is_on(now, (one.x, one.y)) for one in now.obstacles),
        "label": sum(not is_on(now, one.at) for one in now.labels),
        "wall": sum(is_off_floor(now, one) for one in now.walls),
    }
    kept = [counted(count, kind) for kind, count in beyond.items() if count]
    said = [f"Moved in to the nearest edge: {'; '.join(moved)}."] if moved else []
    return [*said, f"Kept, but beyond the edge: {listed(kept)}."] if kept else said


class ReshapeScene(Command):
    """Everything keeps its distance from the top left, as far as the new floor has room.

    With `agreed`, the words that the GM has read, it is refused if it would move anything else.
    """

    do = "reshape_scene"
    plays = "anywhere"

    width: OptionalName = ""
    height: OptionalName = ""
    picture: Id | Literal[""] | None = None
    shape: Annotated[float, Field(ge=1e-4, le=1e4)] | None = None  # a picture's height over width
    has_floor: bool | None = None
    agreed: Annotated[str, Field(max_length=1000)] | None = None

    def run(self, play: AnyPlay) -> None:
        now, upset = self._plan(play)
        if upset and self.agreed not in {None, upset}:
            raise Refusal(upset, "agreed")
        if now == play.scene:
            return
        for one in list(play.combatants.values()):
            if one.at and not is_on(now, one.at):
                play.put(replace(one, at=_nearest(now, one.at)))
        forget_sightings_beyond(play, now)
        stood = {who: _nearest(now, at) for who, at in now.stood.items()}
        lay(play, replace(now, stood=stood, entrance=now.entrance and _nearest(now, now.entrance)))
        told = MatChanged(who=play.sender.name, change="changed")
        if upset:
            play.confide(told.model_copy(update={"upset": upset}), cover=told)
        else:
            play.tell(told)

    def preview(self, play: AnyPlay) -> Preview:
        return Preview(note=self._plan(play)[1])

    def _plan(self, play: AnyPlay) -> tuple[Scene, str]:
        """The scene as it would be, and what that would move, in words."""
        was, units = scene_of(play), play.game.scale.units
        width = round(read_length(self.width, units, "width"), 3) if self.width else was.width
        height = round(read_length(self.height, units, "height"), 3) if self.height else was.height
        if self.shape:
            width, height = _shaped(width, self.shape)
        is_width_wrong = not SHORTEST_SIDE <= width <= LONGEST_SIDE
        require_size(width, height, units, "width" if is_width_wrong else "height")
        named = self.model_dump(include={"picture", "has_floor"}, exclude_none=True)
        now = replace(was, width=width, height=height, **named)
        said = _change_of_kind(play, was, now)
        if was.has_floor and not now.has_floor and now.picture and now.fog != "off":
            said.append("Its picture stays under fog until the fog is turned off.")
        if (width, height) != (was.width, was.height):
            if self.shape and now.has_floor:
                size = f"{width:.4g} by {height:.4g} {units}"
                said.append(f"The picture has another shape, which makes the floor {size}.")
            said += _change_of_size(play, now)
        return now, " ".join([*said, *kept_on_new_picture(was, now)])
