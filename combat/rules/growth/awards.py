"""The GM's award of points."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from combat.rules.commands.combatants import MOST_COMBATANTS
from combat.rules.engine.command import Command
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import Id, read
from combat.rules.engine.game import AnyGame
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.viewer import is_sheet_known
from combat.rules.fudge.ladder import Ladder
from combat.rules.growth.prices import PriceList
from combat.rules.refusal import Refusal
from combat.rules.words import counted, listed

MOST_POINTS = 1000


class Awarded(Event, kind="awarded"):
    rule = "growth"
    memorable = True
    others: tuple[str, ...] = ()
    points: int
    point: str

    def line(self, ladder: Ladder) -> Line:
        text = f"{'each earn' if self.others else 'earns'} {counted(self.points, self.point)}"
        return Line(listed((self.who, *self.others)), text, rule=self.rule)


def prices_of(game: AnyGame) -> PriceList:
    if game.prices is None:
        raise Refusal(f"{game.title} has no points to earn or spend.")
    return game.prices


class Award(Command):
    """A game that hands out more than points subclasses it."""

    do = "award"
    combatants: Annotated[tuple[Id, ...], Field(min_length=1, max_length=MOST_COMBATANTS)]
    points: Annotated[int, Field(ge=0, le=MOST_POINTS)]

    def is_empty(self) -> bool:
        return not self.points

    def run(self, play: AnyPlay) -> None:
        if self.is_empty():
            raise Refusal("There is nothing to award.", "points")
        if not self.points:
            return
        prices, known = prices_of(play.game), []
        event = Awarded(points=self.points, point=prices.point)
        for one in (play.combatants[who] for who in dict.fromkeys(self.combatants)):
            points = {prices.field: prices.points_on(one.sheet) + self.points}
            play.put(replace(one, sheet=read(type(one.sheet), one.sheet.model_dump() | points)))
            if is_sheet_known(one):
                known.append(one.name)
            else:
                play.confide(event.model_copy(update={"who": one.name}), one)
        if known:
            play.tell(event.model_copy(update={"who": known[0], "others": tuple(known[1:])}))
