"""Opening, closing and locking a door."""

import math
from collections.abc import Iterator
from dataclasses import replace

from combat.rules.commands.fights import why_not_turn
from combat.rules.commands.wounds import why_not_up
from combat.rules.engine.command import Command, require_gm
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import Id
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.scene import Door, DoorState, Point, Scene, Wall
from combat.rules.engine.state import Combatant
from combat.rules.engine.viewer import is_out_of_sight
from combat.rules.fudge.ladder import Ladder
from combat.rules.refusal import Forbidden, Refusal, refuse_if
from combat.rules.scenes.geometry.known_walls import door_behind
from combat.rules.scenes.geometry.nearness import is_close
from combat.rules.scenes.looking import is_place_in_sight, look
from combat.rules.scenes.mat import laid_mat

_BESIDE = 0.02  # a closed door is seen by the floor at its foot


class DoorChanged(Event, kind="door_changed"):
    """With no `who`, players did not see who did it."""

    tone = "quiet"
    rule = "doors"
    state: DoorState
    was: DoorState = "closed"
    is_discovery: bool = False

    def line(self, ladder: Ladder) -> Line:
        shuts = "unlocks" if self.was == "locked" else "closes"
        does = {"open": "opens", "closed": shuts, "locked": "locks"}[self.state]
        door = "secret door" if self.is_discovery else "door"
        return self.saying(f"{does} a {door}" if self.who else f"A {door} {does}")

    def retold(self, ladder: Ladder) -> str:
        return str(self.line(ladder)) if self.is_discovery else ""


def door_in(floor: Scene, wall: Wall) -> Door:
    return next((door for door in floor.doors if door.id == wall.id), Door(id=wall.id))


def _beside(wall: Wall) -> Iterator[Point]:
    (x, y), (to_x, to_y) = wall.start, wall.end
    across, down = to_x - x, to_y - y
    aside = _BESIDE / (math.hypot(across, down) or 1)
    for share in (0.5, 0.25, 0.75, 0.02, 0.98):
        for side in (aside, -aside):
            yield x + across * share - down * side, y + down * share + across * side


class SetDoor(Command):
    """A player opens or closes one that `who` is close to. The GM does as they like with any."""

    do = "door"
    gm_only = False
    plays = "anywhere"
    wall: Id
    state: DoorState
    who: Id | None = None

    def authorise(self, play: AnyPlay) -> None:
        if play.sender.is_gm:
            return
        if self.state == "locked":
            require_gm(play, "lock a door", "state")
        if self.who is None:
            raise Forbidden("Say which of your characters is at the door.", "who")
        if not play.sender.controls(one := play.combatants[self.who]):
            raise Forbidden(f"{one.name} is not your character.", "who")

    def _wall(self, play: AnyPlay, floor: Scene) -> Wall:
        """One refusal for a wall, a secret door and nothing, so that trying tells nothing."""
        own = (one for one in floor.walls if one.id == self.wall and one.is_door)
        wall = next(own, None) if play.sender.is_gm else None
        if wall := wall or door_behind(floor, self.wall):
            return wall
        raise Refusal("There is no such door.", "wall")

    def _check(self, play: AnyPlay, one: Combatant, wall: Wall, door: Door) -> None:
        refuse_if(why_not_turn(play, one.id) if play.is_fighting(one.id) else why_not_up(one))
        scale = play.game.scale
        if not (one.at and is_close(one.at, wall, scale.close)):
            within = f"{scale.close:g} {scale.units}"
            raise Refusal(f"{one.name} has to be within {within} of the door.", "wall")
        if door.state == "locked":
            raise Refusal("The door is locked.", "wall")

    def run(self, play: AnyPlay) -> None:
        floor, one = laid_mat(play), play.combatants[self.who] if self.who else None
        was = door_in(floor, wall := self._wall(play, floor))
        if one and not play.sender.is_gm:
            self._check(play, one, wall, was)
        if self.state == was.state:
            return
        is_discovery = wall.kind == "secret" and self.state == "open" and not was.is_found
        now = replace(was, state=self.state, is_found=was.is_found or is_discovery)
        doors = [door for door in floor.doors if door is not was]
        doors += [] if now == Door(id=wall.id) else [now]
        play.setting = replace(play.setting, mat=replace(floor, doors=tuple(doors)))
        look(play)
        name = one.name if one else play.sender.name
        told = DoorChanged(who=name, state=self.state, was=was.state, is_discovery=is_discovery)
        play.confide(told, cover=self._as_seen(play, wall, told))

    def _as_seen(self, play: AnyPlay, wall: Wall, told: DoorChanged) -> DoorChanged | None:
        """Players see a door swing, and never its lock turn."""
        if "open" not in {told.was, told.state}:
            return None
        if play.sender.is_gm and not any(is_place_in_sight(play, at) for at in _beside(wall)):
            return None
        is_watched = self.who is not None and not is_out_of_sight(play.combatants[self.who])
        return DoorChanged(
            who=told.who if is_watched else "",
            state="open" if told.state == "open" else "closed",
            is_discovery=told.is_discovery,
        )
