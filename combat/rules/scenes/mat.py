"""The play mat: a floor to scale, in the game's own unit, with a token for each combatant."""

import math
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from combat.rules.engine.command import Command, OwnCommand, Preview, require_gm
from combat.rules.engine.events import Event, Line
from combat.rules.engine.play import AnyPlay, AnyState
from combat.rules.engine.scene import Point, Scene
from combat.rules.engine.state import Combatant
from combat.rules.fudge.ladder import Ladder
from combat.rules.refusal import Malformed, Refusal
from combat.rules.scenes.geometry.ways import Way
from combat.rules.scenes.looking import look_along
from combat.rules.scenes.placement import find_places
from combat.rules.scenes.routes import SLACK, preview_route, route, too_far
from combat.rules.words import quoted

if TYPE_CHECKING:
    from combat.rules.engine.game import AnyGame

MOST_SCENES = 200
SHORTEST_SIDE = 4
LONGEST_SIDE = 2000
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
    """Check a move, given as a distance or as a place, and carry the token round what blocks it.

    Returns how far. That is 0 for a move too short to show, which is to cost nothing.
    """
    one, units, way = play.combatants[who], play.game.scale.units, None
    if to is not None and stated is None:
        floor = _unlocked_floor(play)
        way, field = route(play, floor, one, on_mat(floor, to), reach), "to"
        far = way.length if len(way.points) > 2 else math.dist(one.at or to, to)
    elif to is None and stated is not None:
        far, field = stated, units
    else:
        raise Malformed(f"Give a number of {units}, or a place on the floor.", units)
    if far > reach + SLACK * (to is not None):
        raise Refusal(too_far(play, one, far, reach), field)
    if far < SLACK:
        return 0
    if way:
        _carry(play, one, way)
    return min(far, reach)


def preview_walk(play: AnyPlay, who: str, to: Point | None, reach: float = math.inf) -> Preview:
    if to is None:
        return Preview()
    floor = _unlocked_floor(play)
    return preview_route(play, floor, play.combatants[who], on_mat(floor, to), reach)


def _carry(play: AnyPlay, one: Combatant, way: Way) -> None:
    play.put(replace(one, at=way.points[-1]))
    look_along(play, one.id, way.points)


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


class RemoveMat(Command):
    do = "remove_mat"

    def run(self, play: AnyPlay) -> None:
        laid_mat(play)
        roll_up(play)


def may_be_placed_by_player(state: AnyState, who: str) -> bool:
    return state.combatants[who].is_up and not state.is_fighting(who)


class Place(OwnCommand):
    """Any distance, at no cost. Players may do it only outside a fight, and go round walls."""

    do = "place"
    plays = "anywhere"
    to: Point

    def _check(self, play: AnyPlay) -> None:
        if not may_be_placed_by_player(play, self.who):
            require_gm(play, "place a token that is fighting or has fallen")

    def run(self, play: AnyPlay) -> None:
        self._check(play)
        one, floor = play.combatants[self.who], _unlocked_floor(play)
        if (at := on_mat(floor, self.to)) == one.at:
            return
        if play.sender.is_gm:
            play.put(replace(one, at=at))
        else:
            _carry(play, one, route(play, floor, one, at))
        play.tell_of_place(Placed(who=one.name), one)

    def preview(self, play: AnyPlay) -> Preview:
        self._check(play)
        return Preview() if play.sender.is_gm else preview_walk(play, self.who, self.to)
