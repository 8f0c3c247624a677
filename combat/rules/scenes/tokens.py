"""What the GM does with the tokens as a whole: moving several, and locking the players' own."""

from dataclasses import replace

from combat.rules.commands.several import Several
from combat.rules.engine.command import Command
from combat.rules.engine.events import Event, Line
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.scene import Point
from combat.rules.fudge.ladder import Ladder
from combat.rules.scenes.looking import look
from combat.rules.scenes.mat import laid_mat, on_mat
from combat.rules.words import counted


class PlacedSeveral(Event, kind="placed_several"):
    tone = "quiet"
    count: int

    def line(self, ladder: Ladder) -> Line:
        return self.saying(f"places {counted(self.count, 'token')}")


class MovesLocked(Event, kind="moves_locked"):
    tone = "quiet"
    locked: bool

    def line(self, ladder: Ladder) -> Line:
        return self.saying(f"{'locks' if self.locked else 'unlocks'} the players' moves")


class PlaceSeveral(Several):
    """Each goes the same way, at no cost."""

    do = "place_several"
    offset: Point

    def run(self, play: AnyPlay) -> None:
        floor, (across, down), moved = laid_mat(play), self.offset, []
        for one in map(play.combatants.__getitem__, self.chosen()):
            to = one.at and (round(one.at[0] + across, 2), round(one.at[1] + down, 2))
            if to and to != one.at:
                moved.append(one)
                play.put(replace(one, at=on_mat(floor, to, "offset")))
        # Players are told just what they would be if those out of sight were not there.
        look(play)
        in_sight = sum(map(play.was_watched, moved))
        if in_sight < len(moved):
            play.confide(_told(play, len(moved)), cover=_told(play, in_sight) if in_sight else None)
        elif moved:
            play.tell(_told(play, in_sight))


def _told(play: AnyPlay, count: int) -> Event:
    return PlacedSeveral(who=play.sender.name, count=count)


class LockMoves(Command):
    """While a scene is locked, only the GM moves its tokens."""

    do = "lock_moves"
    plays = "anywhere"
    locked: bool = True

    def run(self, play: AnyPlay) -> None:
        floor = laid_mat(play)
        if floor.is_locked != self.locked:
            play.setting = replace(play.setting, mat=replace(floor, is_locked=self.locked))
            play.tell(MovesLocked(who=play.sender.name, locked=self.locked))
