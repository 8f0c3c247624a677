"""Laying a floor, and giving it another scale with all that is on it."""

from dataclasses import replace
from typing import Literal

from combat.rules.engine.command import Command, Preview
from combat.rules.engine.fields import Id
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.scene import Point, Scene
from combat.rules.engine.state import Combatant
from combat.rules.refusal import Refusal
from combat.rules.scenes.geometry import known_floor
from combat.rules.scenes.mat import (
    LONGEST_SIDE,
    SHORTEST_SIDE,
    MatChanged,
    Side,
    is_on,
    lay,
    new_scene_id,
)
from combat.rules.scenes.settings import FARTHEST_SIGHT
from combat.rules.scenes.walls import is_off_floor
from combat.rules.words import counted, listed


def in_proportion(width: float, height: float, units: str) -> tuple[float, float]:
    """The size of a mat that has to keep its picture's shape, if there can be such a mat."""
    width, height = round(width, 3), round(height, 3)
    if not (min(width, height) >= SHORTEST_SIDE and max(width, height) <= LONGEST_SIDE):
        raise Refusal(
            f"The scene would be {width:g} by {height:g} {units}, "
            f"and a scene's sides go from {SHORTEST_SIDE} to {LONGEST_SIDE}.",
            "width",
        )
    return width, height


def rescaled(play: AnyPlay, mat: Scene, by: float) -> Scene:
    """Tokens, obstacles, walls and fog stay on the same part of the picture."""

    def scaled(length: float, digits: int = 3) -> float:
        # An obstacle may overhang the mat, and so outgrow the longest side before the mat does.
        return max(-LONGEST_SIDE, min(round(length * by, digits), LONGEST_SIDE))

    def point(at: Point) -> Point:
        return scaled(at[0]), scaled(at[1])

    def corner(at: Point) -> Point:
        # One digit finer than walls are drawn, so that those that just cross still do.
        x, y = (max(-LONGEST_SIDE, min(round(value * by, 4), 2 * LONGEST_SIDE)) for value in at)
        return x, y

    width, height = in_proportion(mat.width * by, mat.height * by, play.game.scale.units)
    for one in list(play.combatants.values()):
        if one.at or one.last_seen:
            seen = one.last_seen and point(one.last_seen)
            play.put(replace(one, at=one.at and point(one.at), last_seen=seen))
    # Any error in a square's size adds up across the floor, so it keeps more digits.
    square = mat.grid.size and max(scaled(mat.grid.size, 6), 0.001)
    now = replace(
        mat,
        width=width,
        height=height,
        grid=replace(mat.grid, size=square, corner=point(mat.grid.corner)),
        obstacles=tuple(
            replace(o, x=scaled(o.x), y=scaled(o.y), width=scaled(o.width), height=scaled(o.height))
            for o in mat.obstacles
        ),
        walls=tuple(replace(w, start=corner(w.start), end=corner(w.end)) for w in mat.walls),
        sight=mat.sight and max(0.001, min(round(mat.sight * by, 3), FARTHEST_SIGHT)),
        entrance=mat.entrance and point(mat.entrance),
        labels=tuple(replace(label, at=point(label.at)) for label in mat.labels),
        stood={who: point(at) for who, at in mat.stood.items()},
    )
    return known_floor.rescaled(now, by, play.game.scale.close)


def forget_sightings_beyond(play: AnyPlay, floor: Scene) -> None:
    for one in list(play.combatants.values()):
        if one.last_seen and not is_on(floor, one.last_seen):
            play.put(replace(one, last_seen=None))


class LayMat(Command):
    """Lay a mat, or change the one that is down. A picture is stretched over all of it.

    A width alone, for a mat that has a picture, sets the picture's scale: the height follows.
    """

    do = "lay_mat"
    plays = "anywhere"
    width: Side | None = None
    height: Side | None = None
    picture: Id | Literal[""] | None = None

    def run(self, play: AnyPlay) -> None:
        told = MatChanged(who=play.sender.name, change="changed" if play.floor else "laid")
        if upset := self._lay(play):
            play.confide(told.model_copy(update={"upset": upset}), cover=told)
        else:
            play.tell(told)

    def preview(self, play: AnyPlay) -> Preview:
        return Preview(note=self._lay(play))

    def _lay(self, play: AnyPlay) -> str:
        """Returns what no longer fits, in words."""
        width, height = play.game.scale.mat_size
        was = play.scene or Scene(id=new_scene_id(play), width=width, height=height)
        if was.picture and self.picture is None and self.width and not self.height:
            now, kept = rescaled(play, was, self.width / was.width), []
        else:
            picture = was.picture if self.picture is None else self.picture
            now = replace(
                was,
                width=self.width or was.width,
                height=self.height or was.height,
                picture=picture,
            )
            kept = kept_on_new_picture(was, now)
        entrance = now.entrance if now.entrance and is_on(now, now.entrance) else None
        stood = {who: at for who, at in now.stood.items() if is_on(now, at)}
        forget_sightings_beyond(play, now)
        moved = lay(play, replace(now, has_floor=True, entrance=entrance, stood=stood))
        return " ".join([*_upset(now, moved), *kept])


def _upset(floor: Scene, moved: list[Combatant]) -> list[str]:
    corners = [*((one.x, one.y) for one in floor.obstacles), *(one.at for one in floor.labels)]
    beyond = sum(not is_on(floor, at) for at in corners)
    said = [f"Moved onto the floor: {counted(len(moved), 'token')}."] if moved else []
    if beyond:
        said.append(
            f"Kept beyond its edge: {counted(beyond, 'obstacle or label', 'obstacles or labels')}."
        )
    if walls := sum(is_off_floor(floor, wall) for wall in floor.walls):
        said.append(f"Kept beyond its edge: {counted(walls, 'wall')}.")
    if floor.entrance and not is_on(floor, floor.entrance):
        said.append("The entrance is off the floor, and has to be set again.")
    return said


def kept_on_new_picture(was: Scene, now: Scene) -> list[str]:
    """What was drawn to fit one picture, or one size of it, and may not fit the next."""
    if not (now.picture and now.has_floor):
        return []
    if (was.picture, was.width, was.height) == (now.picture, now.width, now.height):
        return []
    kept = [counted(len(now.walls), "wall")] if now.walls else []
    if now.known and now.fog != "off":
        kept.append("the floor that players know")
    return [f"Kept in place, whatever the picture shows there: {listed(kept)}."] if kept else []
