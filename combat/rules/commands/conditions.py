"""Conditions that the GM puts on a combatant, and how they wear off."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from combat.rules.engine.command import Command
from combat.rules.engine.condition import Condition
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import Bonus, Id, Name, fold
from combat.rules.engine.play import AnyPlay
from combat.rules.fudge.ladder import Ladder
from combat.rules.refusal import Refusal
from combat.rules.words import counted, signed

MOST_CONDITIONS = 12
# With their modifiers, which are our ruling.
USUAL_CONDITIONS = {
    "Prone": -1,
    "Afraid": -1,
    "Burning": -1,
    "Stunned": -2,
    "Held": -2,
    "Blinded": -3,
}
Rounds = Annotated[int, Field(ge=1, le=1000)]


class ConditionBegan(Event, kind="condition_began"):
    memorable = True
    condition: str
    modifier: int = 0
    rounds: int | None = None

    def line(self, ladder: Ladder) -> Line:
        terms = f" ({signed(self.modifier)})" if self.modifier else ""
        terms += f" for {counted(self.rounds, 'round')}" if self.rounds else ""
        return self.saying(f"is {self.condition}{terms}")


class ConditionEnded(Event, kind="condition_ended"):
    says = "is no longer {condition}"
    condition: str


class AddCondition(Command):
    """Its modifier is on every roll. Its rounds count the one that is being played."""

    do = "add_condition"
    plays = "anywhere"
    who: Id
    name: Name
    modifier: Bonus = 0
    rounds: Rounds | None = None

    def run(self, play: AnyPlay) -> None:
        one = play.combatants[self.who]
        others = tuple(c for c in one.conditions if fold(c.name) != fold(self.name))
        if len(others) >= MOST_CONDITIONS:
            raise Refusal(f"{one.name} can have at most {MOST_CONDITIONS} conditions.")
        condition = Condition(name=self.name, modifier=self.modifier, rounds=self.rounds)
        play.put(replace(one, conditions=(*others, condition)))
        terms = {"modifier": self.modifier, "rounds": self.rounds}
        play.tell(ConditionBegan(who=one.name, condition=self.name, **terms), one)


class RemoveCondition(Command):
    do = "remove_condition"
    plays = "anywhere"
    who: Id
    name: Name

    def run(self, play: AnyPlay) -> None:
        one = play.combatants[self.who]
        others = tuple(c for c in one.conditions if fold(c.name) != fold(self.name))
        if others == one.conditions:
            raise Refusal(f"{one.name} is not {self.name}.", "name")
        play.put(replace(one, conditions=others))
        play.tell(ConditionEnded(who=one.name, condition=self.name), one)


def wear_off_conditions(play: AnyPlay, rounds: int) -> None:
    for one in [one for one in play.combatants.values() if one.conditions]:
        left = []
        for condition in one.conditions:
            if condition.rounds is None:
                left.append(condition)
            elif condition.rounds > rounds:
                left.append(replace(condition, rounds=condition.rounds - rounds))
            else:
                play.tell(ConditionEnded(who=one.name, condition=condition.name), one)
        play.put(replace(one, conditions=tuple(left)))
