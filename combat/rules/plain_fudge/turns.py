"""A turn is one move and one action, in either order, and ends when its owner ends it."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from combat.rules.commands.fights import why_not_turn
from combat.rules.engine.command import OwnCommand, Preview
from combat.rules.engine.events import Event, Line
from combat.rules.engine.scene import Point
from combat.rules.fudge.ladder import Ladder
from combat.rules.plain_fudge.state import CampaignState, Combatant, Fight, Play, State
from combat.rules.ranked_turns.order import RankedOrder
from combat.rules.refusal import refuse_if
from combat.rules.scenes.mat import preview_walk, walk
from combat.rules.words import counted


class Moved(Event, kind="fudge.moved"):
    rule = "moving"
    yards: float

    def line(self, ladder: Ladder) -> Line:
        return self.saying(f"moves {counted(round(self.yards, 1), 'yard')}")


def why_not_act(state: State, who: str) -> str | None:
    if (reason := why_not_turn(state, who)) or not (state.fight and who in state.fight.acted):
        return reason
    how = "answered an attack" if who in state.fight.pressed else "acted"
    return f"{state.combatants[who].name} has {how} this round, and has no action left."


def why_not_move(state: State, who: str) -> str | None:
    if reason := why_not_turn(state, who):
        return reason
    if not (one := state.combatants[who]).yards:
        return f"{one.name} cannot move just now."
    return f"{one.name} has moved this turn." if state.fight and who in state.fight.moved else None


def take_action(play: Play, who: str) -> None:
    """Whatever wound it had just taken is past lowering now."""
    play.running.acted += (who,)
    if (one := play.combatants[who]).fresh_wound:
        play.put(replace(one, fresh_wound=None))


class TurnCommand(OwnCommand):
    turn_bound = True
    end_turn: bool = False  # in the same step

    def end_if_asked(self, play: Play) -> None:
        if self.end_turn and play.fight and play.fight.current == self.who:
            play.fight.close_turn()


class Move(TurnCommand):
    do = "move"
    yards: Annotated[float, Field(gt=0)] | None = None
    to: Point | None = None

    def run(self, play: Play) -> None:
        refuse_if(why_not_move(play, self.who))
        one = play.combatants[self.who]
        if yards := walk(play, self.who, self.yards, self.to, one.yards):
            play.running.moved += (self.who,)
            play.tell_of_place(Moved(who=one.name, yards=yards), one)
            self.end_if_asked(play)
        elif self.end_turn:
            play.game.turns.end_turn(play, self.who)

    def preview(self, play: Play) -> Preview:
        refuse_if(why_not_move(play, self.who))
        return preview_walk(play, self.who, self.to, play.combatants[self.who].yards)


class InitiativeOrder(RankedOrder[Combatant, Fight, CampaignState]):
    def rank(self, one: Combatant) -> tuple[int, ...]:
        return (one.sheet.in_role(one.sheet.settings.initiative),)

    def clear_round(self, fight: Fight) -> None:
        fight.moved, fight.acted, fight.pressed = (), (), {}

    def renew_turn(self, fight: Fight, who: str) -> None:
        """One whose turn is over has a whole new one. Any other has what is left of its own."""
        if who not in fight.waiting and who not in fight.turns:
            fight.moved = tuple(other for other in fight.moved if other != who)
            fight.acted = tuple(other for other in fight.acted if other != who)

    def find_turn(self, play: Play, fight: Fight) -> None:
        here = play.combatants
        if not all(who in here for who in (*fight.moved, *fight.acted, *fight.pressed)):
            fight.moved = tuple(who for who in fight.moved if who in here)
            fight.acted = tuple(who for who in fight.acted if who in here)
            fight.pressed = {who: count for who, count in fight.pressed.items() if who in here}
        super().find_turn(play, fight)

    def why_not_move(self, state: State, who: str) -> str | None:
        return why_not_move(state, who)

    def spend_move(self, play: Play, who: str) -> None:
        play.running.moved += (who,)

    def reach(self, state: State, who: str) -> float | None:
        return None if why_not_move(state, who) else state.combatants[who].yards
