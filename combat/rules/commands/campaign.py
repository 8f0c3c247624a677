"""Commands about the whole table: the game clock, play sessions and the options."""

from dataclasses import replace
from typing import Annotated, Any, cast

from pydantic import Field

from combat.rules.commands.conditions import wear_off_conditions
from combat.rules.engine.command import Command
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import read
from combat.rules.engine.options import option_title
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.runner import admit
from combat.rules.fudge.ladder import Ladder
from combat.rules.growth.awards import Award, prices_of
from combat.rules.powers.uses import refill_powers
from combat.rules.refusal import Refusal
from combat.rules.words import YEAR, duration, listed, time_of_day

LONGEST_WAIT = 100 * YEAR


class TimePassed(Event, kind="time_passed"):
    seconds: int
    clock: int

    def line(self, ladder: Ladder) -> Line:
        later = f"{duration(self.seconds)} later · {time_of_day(self.clock)}"
        return self.saying(later, tone="heading")

    def retold(self, ladder: Ladder) -> str:
        return f"The story picks up {duration(self.seconds)} later"


class OptionsChanged(Event, kind="options_changed"):
    changes: dict[str, bool | int]

    def line(self, ladder: Ladder) -> Line:
        def shown(value: int) -> str:
            return "on" if value is True else "off" if value is False else str(value)

        changes = (f"“{option_title(name)}” {shown(to)}" for name, to in self.changes.items())
        return self.saying(f"sets {listed(changes)}")


class SessionOpened(Event, kind="session_opened"):
    says = "Session {number} opens"
    tone = "heading"
    number: int


class SessionClosed(Event, kind="session_closed"):
    says = "Session {number} closes"
    tone = "heading"
    number: int


def let_time_pass(play: AnyPlay, seconds: int) -> None:
    play.tell(TimePassed(seconds=seconds, clock=play.setting.clock + seconds))
    # First, or a condition of one round would weigh on a week of healing rolls.
    wear_off_conditions(play, seconds // play.game.ruleset.round_seconds, seconds)
    play.game.upkeep.pass_time(play, seconds)


class PassTime(Command):
    do = "pass_time"
    seconds: Annotated[int, Field(gt=0)]
    count: Annotated[int, Field(gt=0)] = 1  # of such lengths: 3 days is 3 of 86,400

    def run(self, play: AnyPlay) -> None:
        if play.fight:
            raise Refusal("In a fight, time passes by rounds. End the fight first.")
        if self.seconds * self.count > LONGEST_WAIT:
            raise Refusal(f"At most {duration(LONGEST_WAIT)} can pass at once.", "seconds")
        let_time_pass(play, self.seconds * self.count)


class SetOptions(Command):
    do = "set_options"
    options: dict[str, Any]

    def run(self, play: AnyPlay) -> None:
        kind, was = play.game.types.options, play.setting.options.model_dump()
        options = read(kind, was | self.options, "options")
        changes = {name: to for name, to in options.model_dump().items() if to != was[name]}
        if changes:
            play.setting = replace(play.setting, options=options)
            play.tell(OptionsChanged(who=play.sender.name, changes=changes))


class OpenSession(Command):
    do = "open_session"

    def run(self, play: AnyPlay) -> None:
        if play.setting.in_session:
            raise Refusal("A play session is already open.")
        play.setting = replace(play.setting, in_session=True, sessions=play.setting.sessions + 1)
        play.tell(SessionOpened(number=play.setting.sessions))
        refill_powers(play, "session")
        play.game.upkeep.after_session_change(play)


class CloseSession(Command):
    do = "close_session"
    award: dict[str, Any] | None = None  # for the pages: `award`'s arguments, so one undo has both

    def run(self, play: AnyPlay) -> None:
        if not play.setting.in_session:
            raise Refusal("No play session is open.")
        play.setting = replace(play.setting, in_session=False)
        if play.setting.chase and play.setting.chase.outcome:
            play.setting = replace(play.setting, chase=None)
        play.tell(SessionClosed(number=play.setting.sessions))
        if self.award is not None:
            self._award(play, self.award)
        play.game.upkeep.after_session_change(play)

    def _award(self, play: AnyPlay, arguments: dict[str, Any]) -> None:
        prices_of(play.game)
        award = cast("Award", read(play.game.command_named[Award.do], arguments, "award"))
        admit(play, award)
        if award.is_empty():
            raise Refusal("Pick what to award, or only close the session.")
        award.run(play)
