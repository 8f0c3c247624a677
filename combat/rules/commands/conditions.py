"""Conditions that the GM puts on a combatant, and how they wear off."""

from dataclasses import replace

from pydantic import ValidationError

from combat.rules.engine.command import Command
from combat.rules.engine.condition import Condition
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import Id, Name, fold, malformed
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.state import Combatant
from combat.rules.engine.usual_conditions import HELD
from combat.rules.fudge.ladder import Ladder
from combat.rules.powers.model import ConditionTerms
from combat.rules.refusal import Refusal
from combat.rules.words import counted, duration, listed, quoted, signed

MOST_CONDITIONS = 12
MOST_OWN = 18  # conditions of the GM's own that are offered again


class ConditionBegan(Event, kind="condition_began"):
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


def _under(one: Combatant, conditions: tuple[Condition, ...], changed: str) -> Combatant:
    """A grip goes with the condition that it gave."""
    return replace(
        one, conditions=conditions, grip=None if fold(changed) == fold(HELD) else one.grip
    )


def give_condition(play: AnyPlay, who: str, terms: ConditionTerms) -> bool:
    """In place of any of the same name. False if there is no room for another."""
    one = play.combatants[who]
    others = _others(one.conditions, terms.name)
    if len(others) >= MOST_CONDITIONS:
        return False
    play.put(_under(one, (*others, Condition.of(terms)), terms.name))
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
    play.put(_under(one, others, name))
    play.tell(ConditionEnded(who=one.name, condition=name), one)
    return True


def offered_condition(play: AnyPlay, name: str, field: str) -> ConditionTerms:
    """One of the game's usual ones, or of the GM's own."""
    offered: tuple[ConditionTerms, ...] = (
        *play.game.conditions.usual,
        *play.setting.own_conditions,
    )
    if terms := next((one for one in offered if fold(one.name) == fold(name)), None):
        return terms
    names = listed((one.name for one in offered), "or")
    raise Refusal(f"There is no condition called {quoted(name)}. Use {names}.", field)


def impose(play: AnyPlay, who: str, terms: ConditionTerms) -> None:
    if not give_condition(play, who, terms):
        name = play.combatants[who].name
        raise Refusal(f"{name} can have at most {MOST_CONDITIONS} conditions.")


def _remember(play: AnyPlay, terms: ConditionTerms) -> None:
    """A usual condition's name keeps its usual terms."""
    own = (*_others(play.setting.own_conditions, terms.name), Condition.of(terms))[-MOST_OWN:]
    if own != play.setting.own_conditions and not play.game.conditions.named(terms.name):
        play.setting = replace(play.setting, own_conditions=own)


class GivesCondition(Command, ConditionTerms):
    """A command whose arguments include a condition's fields. It is offered again after."""

    plays = "anywhere"

    def give_to(self, play: AnyPlay, who: str) -> None:
        try:
            terms = play.game.types.sheet.checker().condition(self)
        except ValidationError as invalid:
            raise malformed(ConditionTerms, invalid) from None
        impose(play, who, terms)
        _remember(play, terms)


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


class ConditionForgotten(Event, kind="condition_forgotten"):
    says = "takes {condition} off the list of conditions"
    condition: str


class ForgetCondition(Command):
    """Stop offering one of the GM's own. Whoever is under it stays so."""

    do = "forget_condition"
    plays = "anywhere"
    name: Name

    def run(self, play: AnyPlay) -> None:
        own = _others(play.setting.own_conditions, self.name)
        if own == play.setting.own_conditions:
            raise Refusal(f"None of your own conditions is called {quoted(self.name)}.", "name")
        play.setting = replace(play.setting, own_conditions=own)
        play.note(ConditionForgotten(who=play.sender.name, condition=self.name))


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
