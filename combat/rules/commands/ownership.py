"""What the GM says of a combatant beyond its sheet: who plays it, and how much shows."""

from dataclasses import replace
from typing import Literal

from combat.rules.commands.combatants import (
    ONLY_FOES_HIDE,
    require_player,
    require_room_for_another,
)
from combat.rules.engine.command import Command
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import Id, OptionalName
from combat.rules.engine.play import AnyPlay, Revealed
from combat.rules.engine.state import Combatant
from combat.rules.engine.viewer import is_unseen
from combat.rules.fudge.ladder import Ladder
from combat.rules.refusal import Refusal
from combat.rules.scenes.looking import marked_on_arrival


class Assigned(Event, kind="assigned"):
    player: str = ""

    def line(self, ladder: Ladder) -> Line:
        return self.saying(
            f"is now played by {self.player}" if self.player else "has no player now"
        )


class Concealed(Event, kind="concealed"):
    how: Literal["hidden", "mysterious", "plain"]

    def line(self, ladder: Ladder) -> Line:
        return self.saying("is now plain to see" if self.how == "plain" else f"is now {self.how}")


class Grouped(Event, kind="grouped"):
    group: str = ""

    def line(self, ladder: Ladder) -> Line:
        where = f"with the group {self.group}" if self.group else "alone"
        return self.saying(f"now fights {where}")


class Assign(Command):
    """Give a combatant to a player, or with no seat take it back."""

    do = "assign"
    plays = "anywhere"
    who: Id
    seat: Id | None = None

    def run(self, play: AnyPlay) -> None:
        require_player(play, self.seat)
        combatant = play.put(replace(play.combatants[self.who], seat=self.seat))
        player = play.seats[self.seat].name if self.seat else ""
        play.tell_of_sheet(Assigned(who=combatant.name, player=player), combatant)


class Claim(Command):
    """A player with no living character takes a hero that nobody plays, and its secrets."""

    do = "claim"
    gm_only = False
    who: Id

    def run(self, play: AnyPlay) -> None:
        combatant = play.combatants[self.who]
        is_free = combatant.is_hero and combatant.seat not in play.seats
        if play.sender.is_gm or not is_free or combatant.status == "dead":
            raise Refusal(f"{combatant.name} is not free to be taken.", "who")
        for one in filter(play.sender.controls, play.combatants.values()):
            if one.status != "dead":
                ask = f"Ask the {play.game.wording.gm} to give you {combatant.name} as well"
                raise Refusal(f"You already play {one.name}. {ask}.", "who")
        require_room_for_another(play)
        play.put(replace(combatant, seat=play.sender.seat))
        play.tell(Assigned(who=combatant.name, player=play.sender.name))


def _unhide(play: AnyPlay, one: Combatant) -> None:
    """One that stands in the fog waits there to be seen."""
    (plain,) = marked_on_arrival(play, [replace(one, hidden=False)])
    if is_unseen(plain):
        play.confide(Revealed(who=one.name), play.put(plain))
    else:
        play.reveal(one.id)


class Mark(Command):
    do = "mark"
    plays = "anywhere"
    who: Id
    hidden: bool | None = None
    mysterious: bool | None = None
    group: OptionalName | None = None

    def run(self, play: AnyPlay) -> None:
        one = play.combatants[self.who]
        if one.is_hero and (self.hidden or self.mysterious):
            raise Refusal(ONLY_FOES_HIDE)
        if self.hidden is False and one.hidden:
            _unhide(play, one)
            one = play.combatants[self.who]
        elif self.hidden and not one.hidden:
            one = play.put(replace(one, hidden=True))
            play.confide(Concealed(who=one.name, how="hidden"), one)
        if self.mysterious not in {None, one.mysterious}:
            one = play.put(replace(one, mysterious=self.mysterious))
            how = "mysterious" if one.mysterious else "plain"
            play.confide(Concealed(who=one.name, how=how), one)
        if self.group not in {None, one.group}:
            one = play.put(replace(one, group=self.group))
            play.tell_of_sheet(Grouped(who=one.name, group=one.group), one)
