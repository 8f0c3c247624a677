"""The play mat: a floor to scale, in the game's own unit, with a token for each combatant."""

import math
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from combat.rules.engine.command import Command, OwnCommand, Preview, require_gm
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import Id
from combat.rules.engine.play import AnyPlay, AnyState
from combat.rules.engine.scene import Point, Scene
from combat.rules.engine.state import Combatant
from combat.rules.fudge.ladder import Ladder
from combat.rules.refusal import Malformed, Refusal
from combat.rules.scenes.placement import find_places
from combat.rules.words import counted, quoted

if TYPE_CHECKING:
    from combat.rules.engine.game import AnyGame

MOST_SCENES = 200
SHORTEST_SIDE = 4
LONGEST_SIDE = 2000
# A finger cannot hit the very edge of a move, so this much over is let through.
SLACK = 0.05
Side = Annotated[float, Field(ge=SHORTEST_SIDE, le=LONGEST_SIDE)]


class MatChanged(Event, kind="mat_changed"):
    tone = "quiet"
    rule = "mat"
    change: Literal[
        "laid", "changed", "removed", "obstacle_added", "obstacle_moved", "obstacle_removed"
    ]
    label: str = ""
    upset: str = ""  # what a new size moved, for the GM

    def line(self, ladder: Ladder) -> Line:
        words = {
            "laid": "lays out a floor",
            "changed": "changes the scene",
            "removed": "takes the scene away",
            "obstacle_added": f"draws {self.label or 'an obstacle'}",
            "obstacle_moved": f"moves {self.label or 'an obstacle'}",
            "obstacle_removed": "clears an obstacle away",
        }
        return self.saying(words[self.change], detail=self.upset)


class Placed(Event, kind="placed"):
    says = "is placed on the floor"
    tone = "quiet"


def laid_mat(state: AnyState) -> Scene:
    mat = state.floor
    if mat is None:
        raise Refusal("There is no floor to put that on.")
    return mat


def distance(one: Combatant, other: Combatant) -> float | None:
    """None unless both are on the mat."""
    return math.dist(one.at, other.at) if one.at and other.at else None


def on_mat(mat: Scene, to: Point, field: str = "to") -> Point:
    if not is_on(mat, to):
        raise Refusal("That is off the floor.", field)
    return round(to[0], 2), round(to[1], 2)


def moves_locked(game: "AnyGame") -> str:
    return f"The {game.wording.gm} has locked the players' moves."


def _unlocked_floor(play: AnyPlay) -> Scene:
    floor = laid_mat(play)
    if floor.is_locked and not play.sender.is_gm:
        raise Refusal(moves_locked(play.game), "to")
    return floor


def walk(play: AnyPlay, who: str, stated: float | None, to: Point | None, reach: float) -> float:
    """Check a move, given as a distance or as a place, and carry the token.

    Returns how far. That is 0 for a move too short to show, which is to cost nothing.
    """
    one, units = play.combatants[who], play.game.scale.units
    if to is not None and stated is None:
        far, field = math.dist(one.at or to, to), "to"
        at = on_mat(_unlocked_floor(play), to)
        if far >= SLACK:
            play.put(replace(one, at=at))
    elif to is None and stated is not None:
        far, field = stated, units
    else:
        raise Malformed(f"Give a number of {units}, or a place on the floor.", units)
    if far > reach + SLACK * (to is not None):
        # Rounded up, so that it never reads as the reach itself.
        gone = math.ceil(round(far * 10, 6)) / 10 if far < LONGEST_SIDE else far
        raise Refusal(f"That is {gone:g} {units}, and {one.name} can move {reach:g}.", field)
    return min(far, reach) if far >= SLACK else 0


def lay(play: AnyPlay, scene: Scene) -> list[Combatant]:
    """Change the scene that is shown. Returns those whose tokens had to be moved onto it."""
    scene = _keeping_places(play, scene)
    play.setting, floor = replace(play.setting, mat=scene), scene if scene.has_floor else None
    off = [
        one for one in play.combatants.values() if one.at and not (floor and is_on(floor, one.at))
    ]
    for one in off:
        play.put(replace(one, at=None))
    find_places(play, play.combatants)
    return off if floor else []


def _keeping_places(play: AnyPlay, scene: Scene) -> Scene:
    """A backdrop remembers where everyone stood, and they stand there again on its floor."""
    if play.scene is None or play.scene.has_floor == scene.has_floor:
        return scene
    stood = dict(scene.stood)
    for one in list(play.combatants.values()):
        if scene.has_floor and one.id in stood:
            play.put(replace(one, at=stood.pop(one.id)))
        elif one.at:
            stood[one.id] = one.at
    return replace(scene, stood=stood)


def is_on(floor: Scene, at: Point) -> bool:
    return 0 <= at[0] <= floor.width and 0 <= at[1] <= floor.height


def new_scene_id(play: AnyPlay, wanted: str | None = None) -> str:
    taken = {*play.offstage.scene_ids(), *filter(None, [play.scene_id])}
    if len(taken) >= MOST_SCENES:
        raise Refusal(f"A campaign holds at most {MOST_SCENES} scenes. Delete some first.")
    if wanted in taken:
        raise Refusal(f"The id {quoted(wanted)} is taken.", "id")
    return wanted or next(f"s{number}" for number in count(1) if f"s{number}" not in taken)


def roll_up(play: AnyPlay) -> None:
    """Do away with the scene that is shown. Everyone stays at the table."""
    play.setting = replace(play.setting, mat=None)
    for one in [one for one in play.combatants.values() if one.at]:
        play.put(replace(one, at=None))
    play.tell(MatChanged(who=play.sender.name, change="removed"))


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
    """Tokens and obstacles stay on the same part of the picture."""

    def scaled(length: float, digits: int = 3) -> float:
        # An obstacle may overhang the mat, and so outgrow the longest side before the mat does.
        return max(-LONGEST_SIDE, min(round(length * by, digits), LONGEST_SIDE))

    def point(at: Point) -> Point:
        return scaled(at[0]), scaled(at[1])

    width, height = in_proportion(mat.width * by, mat.height * by, play.game.scale.units)
    for one in list(play.combatants.values()):
        if one.at:
            play.put(replace(one, at=point(one.at)))
    # Any error in a square's size adds up across the floor, so it keeps more digits.
    square = mat.grid.size and max(scaled(mat.grid.size, 6), 0.001)
    return replace(
        mat,
        width=width,
        height=height,
        grid=replace(mat.grid, size=square, corner=point(mat.grid.corner)),
        obstacles=tuple(
            replace(o, x=scaled(o.x), y=scaled(o.y), width=scaled(o.width), height=scaled(o.height))
            for o in mat.obstacles
        ),
        entrance=mat.entrance and point(mat.entrance),
        labels=tuple(replace(label, at=point(label.at)) for label in mat.labels),
        stood={who: point(at) for who, at in mat.stood.items()},
    )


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
            now = rescaled(play, was, self.width / was.width)
        else:
            picture = was.picture if self.picture is None else self.picture
            now = replace(
                was,
                width=self.width or was.width,
                height=self.height or was.height,
                picture=picture,
            )
        entrance = now.entrance if now.entrance and is_on(now, now.entrance) else None
        stood = {who: at for who, at in now.stood.items() if is_on(now, at)}
        moved = lay(play, replace(now, has_floor=True, entrance=entrance, stood=stood))
        return _upset(now, moved)


def _upset(floor: Scene, moved: list[Combatant]) -> str:
    corners = [*((one.x, one.y) for one in floor.obstacles), *(one.at for one in floor.labels)]
    beyond = sum(not is_on(floor, at) for at in corners)
    said = [f"Moved onto the floor: {counted(len(moved), 'token')}."] if moved else []
    if beyond:
        said.append(
            f"Kept beyond its edge: {counted(beyond, 'obstacle or label', 'obstacles or labels')}."
        )
    if floor.entrance and not is_on(floor, floor.entrance):
        said.append("The entrance is off the floor, and has to be set again.")
    return " ".join(said)


class RemoveMat(Command):
    do = "remove_mat"

    def run(self, play: AnyPlay) -> None:
        laid_mat(play)
        roll_up(play)


def may_be_placed_by_player(state: AnyState, who: str) -> bool:
    return state.combatants[who].is_up and not state.is_fighting(who)


class Place(OwnCommand):
    """Any distance, at no cost. Players may do it only outside a fight."""

    do = "place"
    plays = "anywhere"
    to: Point

    def run(self, play: AnyPlay) -> None:
        one = play.combatants[self.who]
        if not may_be_placed_by_player(play, self.who):
            require_gm(play, "place a token that is fighting or has fallen")
        at = on_mat(_unlocked_floor(play), self.to)
        if at != one.at:
            play.put(replace(one, at=at))
            play.tell(Placed(who=one.name), one)
