"""The basic move, and simple actions."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from combat.rules.deadlands.initiative import turns
from combat.rules.deadlands.state import Play, State
from combat.rules.engine.command import OwnCommand, Preview
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import Sentence
from combat.rules.engine.scene import Point
from combat.rules.fudge.ladder import Ladder
from combat.rules.refusal import refuse_if
from combat.rules.scenes.mat import preview_walk, walk
from combat.rules.words import counted


class Moved(Event, kind="deadlands.moved"):
    rule = "moving"
    yards: float

    def line(self, ladder: Ladder) -> Line:
        return self.saying(f"moves {counted(round(self.yards, 1), 'yard')}")


class DidSimply(Event, kind="deadlands.did_simply"):
    says = "takes a simple action: {text}"
    rule = "turns"
    text: str


def why_not_move(state: State, who: str) -> str | None:
    if (reason := turns.why_not_free(state, who)) or state.fight is None:
        return reason
    if not (one := state.combatants[who]).sheet.pace:
        return "The load is too heavy to move with."
    if not one.pace:
        return f"{one.name} cannot move just now."
    return "This turn's move is made." if state.fight.turns[-1].moved else None


def spend_move(play: Play) -> None:
    turns.update_turn(play.running, replace(play.running.turns[-1], moved=True))


class Move(OwnCommand):
    do = "move"
    turn_bound = True
    yards: Annotated[float, Field(gt=0)] | None = None
    to: Point | None = None

    def run(self, play: Play) -> None:
        refuse_if(why_not_move(play, self.who))
        one = play.combatants[self.who]
        yards = walk(play, self.who, self.yards, self.to, one.pace)
        if not yards:
            return
        spend_move(play)
        play.tell_of_place(Moved(who=one.name, yards=yards), one)

    def preview(self, play: Play) -> Preview:
        refuse_if(why_not_move(play, self.who))
        return preview_walk(play, self.who, self.to, play.combatants[self.who].pace)


class SimpleAction(OwnCommand):
    do = "simple_action"
    turn_bound = True
    text: Sentence

    def run(self, play: Play) -> None:
        refuse_if(turns.why_not_free(play, self.who))
        one = play.combatants[self.who]
        play.tell(DidSimply(who=one.name, text=self.text), one)
