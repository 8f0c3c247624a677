"""A move: one action, as far as Mobility allows."""

from typing import Annotated

from pydantic import Field

from combat.rules.commands.fights import why_not_turn
from combat.rules.engine.command import Preview
from combat.rules.engine.events import Event, Line
from combat.rules.engine.scene import Point
from combat.rules.fudge.ladder import Ladder
from combat.rules.refusal import refuse_if
from combat.rules.scenes.mat import preview_walk, walk
from combat.rules.toys.actions import Action
from combat.rules.toys.state import Play, State
from combat.rules.words import counted


class Moved(Event, kind="toys.moved"):
    rule = "moving"
    inches: float

    def line(self, ladder: Ladder) -> Line:
        return self.saying(f"moves {counted(round(self.inches, 1), 'inch', 'inches')}")


def why_not_move(state: State, who: str) -> str | None:
    one = state.combatants[who]
    return why_not_turn(state, who) or (None if one.inches else f"{one.name} cannot move just now.")


def reach(state: State, who: str) -> float | None:
    return None if why_not_move(state, who) else state.combatants[who].inches


class Move(Action):
    do = "move"
    inches: Annotated[float, Field(gt=0)] | None = None
    to: Point | None = None

    def run(self, play: Play) -> None:
        refuse_if(why_not_move(play, self.who))
        one = play.combatants[self.who]
        inches = walk(play, self.who, self.inches, self.to, one.inches)
        if inches:
            self.take_action(play)
            play.tell_of_place(Moved(who=one.name, inches=inches), one)
        elif self.end_turn:
            play.game.turns.end_turn(play, self.who)

    def preview(self, play: Play) -> Preview:
        refuse_if(why_not_move(play, self.who))
        return preview_walk(play, self.who, self.to, play.combatants[self.who].inches)
