"""Conditions that the GM puts on a combatant, and how they wear off."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from pydantic import ValidationError

from combat.rules.engine.command import Command
from combat.rules.engine.condition import Condition
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import Id, Name, fold, malformed
from combat.rules.engine.play import AnyPlay
from combat.rules.fudge.ladder import Ladder
from combat.rules.powers.model import ConditionTerms
from combat.rules.refusal import Refusal
from combat.rules.words import counted, duration, listed, quoted, signed

if TYPE_CHECKING:
    from combat.rules.engine.game import AnyGame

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


class ConditionBegan(Event, kind="condition_began"):
    memorable = True
    condition: str
    modifier: int = 0
    rounds: int | None = None
    seconds: int | None = None
    on: tuple[str, ...] = ()

    def line(self, ladder: Ladder) -> Line:
        on = f" on {listed(self.on)}" if self.on else ""
        terms = f" ({signed(self.modifier)}{on})" if self.modifier else ""
        terms += f" for {duration(self.seconds)}" if self.seconds else ""
        terms += f" for {counted(self.rounds, 'round')}" if self.rounds else ""
        return self.saying(f"is {self.condition}{terms}")


class ConditionEnded(Event, kind="condition_ended"):
    says = "is no longer {condition}"
    condition: str


def _others(conditions: tuple[Condition, ...], name: str) -> tuple[Condition, ...]:
    return tuple(condition for condition in conditions if fold(condition.name) != fold(name))


def give_condition(play: AnyPlay, who: str, terms: ConditionTerms) -> bool:
    """In place of any of the same name. False if there is no room for another."""
    one = play.combatants[who]
    others = _others(one.conditions, terms.name)
    if len(others) >= MOST_CONDITIONS:
        return False
    play.put(replace(one, conditions=(*others, Condition.of(terms))))
    began = ConditionBegan(
        who=one.name,
        condition=terms.name,
        modifier=terms.modifier,
        on=terms.on if terms.modifier else (),
        rounds=terms.rounds,
        seconds=terms.seconds,
    )
    play.tell(began, one)
    return True


def end_condition(play: AnyPlay, who: str, name: str) -> bool:
    """False if it has none of that name that can end."""
    one = play.combatants[who]
    others = _others(one.conditions, name)
    if len(others) == len(one.conditions):
        return False
    play.put(replace(one, conditions=others))
    play.tell(ConditionEnded(who=one.name, condition=name), one)
    return True


def offered_conditions(game: "AnyGame", own: Iterable[ConditionTerms]) -> list[ConditionTerms]:
    """The game's usual ones, and then the GM's own."""
    return [*game.conditions.usual, *own]


def offered_condition(play: AnyPlay, name: str, field: str) -> ConditionTerms:
    offered = offered_conditions(play.game, ())
    if terms := next((one for one in offered if fold(one.name) == fold(name)), None):
        return terms
    names = listed((one.name for one in offered), "or")
    raise Refusal(f"There is no condition called {quoted(name)}. Use {names}.", field)


class GivesCondition(Command, ConditionTerms):
    """A command whose arguments include a condition's fields."""

    plays = "anywhere"

    def give_to(self, play: AnyPlay, who: str) -> None:
        try:
            terms = play.game.types.sheet.checker().condition(self)
        except ValidationError as invalid:
            raise malformed(ConditionTerms, invalid) from None
        if not give_condition(play, who, terms):
            name = play.combatants[who].name
            raise Refusal(f"{name} can have at most {MOST_CONDITIONS} conditions.")


class AddCondition(GivesCondition):
    """It replaces one of the same name. Its rounds count the one that is being played."""

    do = "add_condition"
    who: Id

    def run(self, play: AnyPlay) -> None:
        self.give_to(play, self.who)


class RemoveCondition(Command):
    do = "remove_condition"
    plays = "anywhere"
    who: Id
    name: Name

    def run(self, play: AnyPlay) -> None:
        if end_condition(play, self.who, self.name):
            return
        one = play.combatants[self.who]
        if _others(one.sheet.always_on, self.name) != one.sheet.always_on:
            raise Refusal(f"{one.name} is always {self.name}, by a power on the sheet.", "name")
        raise Refusal(f"{one.name} is not {self.name}.", "name")


def wear_off_conditions(play: AnyPlay, rounds: int, seconds: int | None = None) -> None:
    """`seconds` is by default the length of those rounds."""
    seconds = rounds * play.game.ruleset.round_seconds if seconds is None else seconds
    for one in [one for one in play.combatants.values() if one.conditions]:
        left = []
        for condition in one.conditions:
            if rest := condition.after(rounds, seconds):
                left.append(rest)
            else:
                play.tell(ConditionEnded(who=one.name, condition=condition.name), one)
        play.put(replace(one, conditions=tuple(left)))
