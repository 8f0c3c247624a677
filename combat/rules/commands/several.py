"""What the GM does to several combatants at once, for one undo."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from combat.rules.commands.combatants import MOST_COMBATANTS, ONLY_FOES_HIDE, send_away
from combat.rules.commands.conditions import (
    GivesCondition,
    RemoveCondition,
    impose,
    offered_condition,
)
from combat.rules.commands.ownership import Mark
from combat.rules.commands.wounds import GiveWound
from combat.rules.engine.command import Command
from combat.rules.engine.fields import Id, Name, fold, read
from combat.rules.engine.play import AnyPlay
from combat.rules.powers.model import Rounds, Seconds
from combat.rules.refusal import Malformed, Refusal
from combat.rules.scenes.travel import Travel


class Several(Command):
    """It passes over those to whom it cannot apply, and is refused if that is all of them."""

    plays = "anywhere"
    cast: Annotated[tuple[Id, ...], Field(max_length=2 * MOST_COMBATANTS)] = ()

    def named(self) -> Iterator[tuple[str, str]]:
        return (("cast", who) for who in self.cast)

    def chosen(self) -> list[str]:
        if not self.cast:
            raise Refusal("Choose someone first.", "cast")
        return list(dict.fromkeys(self.cast))


class HideSeveral(Several):
    do = "hide_several"
    hidden: bool = True

    def run(self, play: AnyPlay) -> None:
        hiding = [who for who in self.chosen() if not play.combatants[who].is_hero]
        if not hiding:
            raise Refusal(ONLY_FOES_HIDE, "cast")
        for who in hiding:
            Mark(who=who, hidden=self.hidden).run(play)


class RemoveSeveral(Several):
    do = "remove_several"

    def run(self, play: AnyPlay) -> None:
        for who in self.chosen():
            send_away(play, who)


class WoundSeveral(Several):
    do = "wound_several"
    level: Name

    def run(self, play: AnyPlay) -> None:
        living = [who for who in self.chosen() if play.combatants[who].status != "dead"]
        for who in living or self.cast:
            wound = play.game.command_named[GiveWound.do]
            read(wound, {"who": who, "level": self.level}).run(play)


class AddConditionToSeveral(Several, GivesCondition):
    do = "add_condition_to_several"

    def run(self, play: AnyPlay) -> None:
        for who in self.chosen():
            self.give_to(play, who)


class PickCondition(Several):
    """A usual condition or one of the GM's own, by name. A time stands in for the one it has."""

    do = "pick_condition"
    name: Name
    rounds: Rounds | None = None
    seconds: Seconds | None = None

    def run(self, play: AnyPlay) -> None:
        terms = offered_condition(play, self.name, "name")
        if self.rounds and self.seconds:
            raise Malformed("Give rounds or seconds, and not both.", "seconds")
        if self.rounds or self.seconds:
            terms = terms.model_copy(update={"rounds": self.rounds, "seconds": self.seconds})
        for who in self.chosen():
            impose(play, who, terms)


class RemoveConditionFromSeveral(Several):
    do = "remove_condition_from_several"
    name: Name

    def run(self, play: AnyPlay) -> None:
        under = [
            who
            for who in self.chosen()
            if any(fold(one.name) == fold(self.name) for one in play.combatants[who].conditions)
        ]
        for who in under or self.cast:
            RemoveCondition(who=who, name=self.name).run(play)


class TravelSeveral(Several):
    do = "travel_several"
    travels: bool = True

    def run(self, play: AnyPlay) -> None:
        followers = [who for who in self.chosen() if not play.combatants[who].is_hero]
        for who in followers or self.cast:
            Travel(who=who, travels=self.travels).run(play)


COMMANDS = (
    *(HideSeveral, RemoveSeveral, TravelSeveral, WoundSeveral),
    *(AddConditionToSeveral, PickCondition, RemoveConditionFromSeveral),
)
