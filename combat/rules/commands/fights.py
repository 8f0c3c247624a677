"""Opening and closing fights and rounds."""

from typing import Annotated

from pydantic import Field

from combat.rules.commands.combatants import MOST_COMBATANTS, fallen_foes, send_away
from combat.rules.commands.conditions import wear_off_conditions
from combat.rules.commands.wounds import why_not_up
from combat.rules.engine.command import Command, OwnCommand
from combat.rules.engine.events import Event
from combat.rules.engine.fields import Id
from combat.rules.engine.play import NO_FIGHT, AnyPlay, AnyState
from combat.rules.powers.uses import refill_powers
from combat.rules.refusal import Refusal

Ids = Annotated[tuple[Id, ...], Field(max_length=MOST_COMBATANTS)]


class FightBegan(Event, kind="fight_began"):
    says = "The fight begins"
    tone = "heading"


class FightEnded(Event, kind="fight_ended"):
    says = "The fight is over"
    tone = "heading"


class RoundBegan(Event, kind="round_began"):
    says = "Round {round}"
    tone = "heading"
    round: int


class TurnEnded(Event, kind="turn_ended"):
    says = "ends the turn"
    tone = "quiet"


class TurnGiven(Event, kind="turn_given"):
    says = "is given the turn"


class Surprised(Event, kind="surprised"):
    says = "is surprised, and misses the first round"


class Ready(Event, kind="ready"):
    says = "is not surprised after all"


class JoinedFight(Event, kind="joined_fight"):
    says = "joins the fight"


class SatOut(Event, kind="sat_out"):
    says = "sits this fight out"


def why_not_turn(state: AnyState, who: str) -> str | None:
    if state.fight is None:
        return NO_FIGHT
    one = state.combatants[who]
    if reason := why_not_up(one):
        return reason
    if state.fight.current != who:
        return f"It is not {one.name}'s turn."
    return f"{one.name} has a roll to make first." if one.put_off else None


def next_round(play: AnyPlay) -> None:
    play.game.upkeep.pass_time(play, play.game.ruleset.round_seconds)
    wear_off_conditions(play, 1)
    play.running.round += 1
    play.tell(RoundBegan(round=play.running.round))


def _surprise(play: AnyPlay, who: str) -> None:
    if who not in play.running.surprised:
        play.running.surprised += (who,)
        play.tell(Surprised(who=play.combatants[who].name), play.combatants[who])


class Start(Command):
    do = "start"
    combatants: Ids | None = None
    surprised: Ids = ()

    def run(self, play: AnyPlay) -> None:
        if play.fight:
            raise Refusal("A fight is already on. End it first.")
        willing = {
            who for who, one in play.combatants.items() if not (one.is_bystander or one.gave_up)
        }
        chosen = willing if self.combatants is None else set(self.combatants)
        members = tuple(who for who in play.combatants if who in chosen)
        if not members:
            raise Refusal("There is nobody to fight. Add some characters first.", "combatants")
        if not set(self.surprised) <= set(members):
            raise Refusal("Only someone in the fight can be surprised.", "surprised")
        play.fight = play.game.types.fight(members=members)
        play.tell(FightBegan())
        refill_powers(play, "fight")
        for who in members:
            if who in self.surprised:
                _surprise(play, who)


class EndFight(Command):
    do = "end_fight"
    clear_fallen: bool = False

    def run(self, play: AnyPlay) -> None:
        if play.fight is None:
            raise Refusal(NO_FIGHT)
        play.fight = None
        play.tell(FightEnded())
        refill_powers(play, "fight")
        for who in fallen_foes(play.combatants.values()) if self.clear_fallen else ():
            send_away(play, who)


class EndTurn(OwnCommand):
    do = "end_turn"
    turn_bound = True

    def run(self, play: AnyPlay) -> None:
        play.game.turns.end_turn(play, self.who)


class GiveTurn(Command):
    do = "give_turn"
    who: Id

    def run(self, play: AnyPlay) -> None:
        one = play.combatants[self.who]
        if play.running.current == self.who:
            raise Refusal(f"It is already {one.name}'s turn.")
        if not one.is_up or not play.is_fighting(self.who):
            raise Refusal(f"{one.name} must be up and in the fight to take a turn.")
        play.tell(TurnGiven(who=one.name), one)
        play.game.turns.give_turn(play, self.who)


class Surprise(Command):
    do = "surprise"
    who: Id
    surprised: bool = True

    def run(self, play: AnyPlay) -> None:
        fight, one = play.running, play.combatants[self.who]
        if fight.round > 1 or not play.is_fighting(self.who):
            raise Refusal("Only someone in the first round of a fight can be surprised.")
        if self.surprised:
            _surprise(play, self.who)
        elif self.who in fight.surprised:
            fight.surprised = tuple(who for who in fight.surprised if who != self.who)
            play.tell(Ready(who=one.name), one)


class JoinFight(Command):
    do = "join_fight"
    who: Id

    def run(self, play: AnyPlay) -> None:
        one = play.combatants[self.who]
        if self.who in play.running.members:
            raise Refusal(f"{one.name} is already in the fight.")
        play.running.members += (self.who,)
        play.tell(JoinedFight(who=one.name), one)


class SitOut(Command):
    do = "sit_out"
    who: Id

    def run(self, play: AnyPlay) -> None:
        one = play.combatants[self.who]
        if self.who not in play.running.members:
            raise Refusal(f"{one.name} is not in the fight.")
        play.running.members = tuple(who for who in play.running.members if who != self.who)
        play.tell(SatOut(who=one.name), one)
