"""Rolling a trait against a difficulty, of one's own accord or because the GM asks."""

from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field

from combat.rules.commands.ask_tally import answers_so_far, tally
from combat.rules.commands.combatants import MOST_COMBATANTS
from combat.rules.commands.failure import Failure, named
from combat.rules.commands.recent_rolls import remember
from combat.rules.commands.roll_labels import Label, described
from combat.rules.commands.wounds import why_not_alive
from combat.rules.engine.ask import Ask
from combat.rules.engine.command import Command, Preview, RollingCommand, require_gm
from combat.rules.engine.events import Event, Line, fared
from combat.rules.engine.fields import Bonus, Id, Name, OptionalName, fold
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.recent_roll import RecentRoll
from combat.rules.fudge.dice import Roll
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.odds import Odds
from combat.rules.powers.effects import suffer
from combat.rules.powers.hooks import Source
from combat.rules.refusal import Refusal, refuse_if
from combat.rules.tracks.stepping import follow_roll, track_for_roll, track_named
from combat.rules.words import listed

MOST_ASKS_EACH = 5


class Checked(Event, kind="checked"):
    rule = "rolls"
    success: bool
    secret: bool = False
    label: str = ""
    unlisted: bool = False  # the sheet does not have the skill

    def line(self, ladder: Ladder) -> Line:
        (roll,) = self.rolls
        verdict = "success" if self.success else "failure"
        verdict = "an Ace" if roll.ace else "a bust" if roll.bust else verdict
        outcome = f"{ladder.word(roll.result)}, {verdict}"
        text = described(f"rolls {roll.trait}", self.label, secret=self.secret)
        detail = f"{roll.trait} is not on the sheet." if self.unlisted else ""
        return self.saying(text, outcome, fared(self.success), detail)

    def veiled(self) -> Self:
        return super().veiled().model_copy(update={"unlisted": False})


class Asked(Event, kind="asked"):
    trait: str
    difficulty: int
    failure: str = ""  # what it brings

    def line(self, ladder: Ladder) -> Line:
        text = f"must roll {self.trait} against {ladder.word(self.difficulty)}"
        return self.saying(text, detail=self.failure and f"A failure brings {self.failure}.")


class Excused(Event, kind="excused"):
    says = "need not roll after all"


class Check(RollingCommand):
    """Each game says how the dice are thrown and what the chance is."""

    do = "check"
    trait: Name
    difficulty: Name
    modifier: Bonus = 0
    label: Label = ""
    track: OptionalName = ""  # that it moves, besides any that it was asked for
    secret: bool = False  # it changes nothing by which a player could tell
    free: bool = False  # the GM's say that it takes no action, in a game where it would
    asked: bool = False  # an answer to the GM, so a second tap must not roll again

    def throw(self, play: AnyPlay, difficulty: int) -> Checked:
        raise NotImplementedError

    def odds(self, play: AnyPlay, difficulty: int) -> Odds:
        raise NotImplementedError

    def authorise(self, play: AnyPlay) -> None:
        super().authorise(play)
        if self.secret:
            require_gm(play, "roll in secret", "secret")
        if self.free:
            require_gm(play, "make a roll free", "free")

    def run(self, play: AnyPlay) -> None:
        one = play.combatants[self.who]
        difficulty = play.game.ruleset.level(self.difficulty, "difficulty")
        refuse_if(why_not_alive(one), "who")
        track = track_for_roll(play, self.track, is_secret=self.secret)
        ask = None if self.secret else self._answer_ask(play)
        self.take_up_dice(play)
        unlisted = one.is_hero and one.sheet.trait(self.trait)[0] not in one.sheet.listed_traits()
        marks = {"secret": self.secret, "label": self.label, "unlisted": unlisted}
        event = self.throw(play, difficulty).model_copy(update=marks)
        if self.secret:
            play.confide(event)
        else:
            play.tell(event, one)
        failure = ask.failure if ask and not event.success else ()
        if blows := suffer(play, self.who, failure, Source("")):
            play.game.wounds.after_blows(play, self.who, blows)
        if ask:
            tally(play, ask, passed=event.success)
        elif not (self.secret or play.sender.is_gm):
            level = play.game.ruleset.ladder.word(difficulty)
            options = {"track": self.track} if self.track else {}
            recent = RecentRoll(trait=self.trait, difficulty=level, options=options)
            remember(play, self.who, recent)
        asked_for = track_named(play.setting.tracks, ask.track) if ask else None
        for each in dict.fromkeys(filter(None, (track, asked_for))):
            follow_roll(play, each, succeeded=event.success, failed=not event.success)

    def ask_answered(self, play: AnyPlay) -> Ask | None:
        this = (self.who, fold(self.trait), play.game.ruleset.level(self.difficulty, "difficulty"))
        asks: tuple[Ask, ...] = play.setting.asks
        return next(
            (ask for ask in asks if (ask.who, fold(ask.trait), ask.difficulty) == this), None
        )

    def is_for_this_turn(self) -> bool:
        return self.turn_bound and not (self.asked or self.secret or self.free)

    def _answer_ask(self, play: AnyPlay) -> Ask | None:
        if answered := self.ask_answered(play):
            asks = tuple(ask for ask in play.setting.asks if ask is not answered)
            play.setting = replace(play.setting, asks=asks)
        elif self.asked:
            raise Refusal("That roll is no longer asked for.")
        return answered

    def preview(self, play: AnyPlay) -> Preview:
        track_for_roll(play, self.track, is_secret=self.secret)
        return Preview((self.odds(play, play.game.ruleset.level(self.difficulty, "difficulty")),))


def meets(roll: Roll) -> bool:
    """Whether a plain Fudge roll reached its difficulty."""
    return roll.against is not None and roll.result >= roll.against


class AskRoll(Command):
    """Asking again for the same roll changes only what its failure brings, and its track."""

    do = "ask_roll"
    combatants: Annotated[tuple[Id, ...], Field(min_length=1, max_length=MOST_COMBATANTS)]
    trait: Name
    difficulty: Name
    failure: Failure | None = None
    track: OptionalName = ""  # which each answer may move

    def run(self, play: AnyPlay) -> None:
        difficulty = play.game.ruleset.level(self.difficulty, "difficulty")
        failure = self.failure.effects(play) if self.failure else ()
        track = track_for_roll(play, self.track)
        moves = track.name if track else ""
        asks, brings = list(play.setting.asks), listed(map(named, failure))
        for who in dict.fromkeys(self.combatants):
            one = play.combatants[who]
            ask = Ask(who=who, trait=one.sheet.trait(self.trait)[0], difficulty=difficulty)
            refuse_if(why_not_alive(one), "combatants")
            if sum(other.who == who for other in asks) >= MOST_ASKS_EACH:
                raise Refusal(f"{one.name} has {MOST_ASKS_EACH} rolls to make already.")
            bare = [replace(other, failure=(), track="", answers=()) for other in asks]
            place = bare.index(ask) if ask in bare else len(asks)
            asks[place : place + 1] = [
                replace(ask, failure=failure, track=moves, answers=answers_so_far(play, ask))
            ]
            asked = Asked(who=one.name, trait=ask.trait, difficulty=difficulty, failure=brings)
            play.tell_of_sheet(asked, one)
        play.setting = replace(play.setting, asks=tuple(asks))


class CancelAsk(Command):
    do = "cancel_ask"
    who: Id
    trait: OptionalName = ""

    def run(self, play: AnyPlay) -> None:
        one = play.combatants[self.who]
        asks = tuple(
            a for a in play.setting.asks if a.who != self.who or self.trait not in {"", a.trait}
        )
        if asks == play.setting.asks:
            raise Refusal(f"{one.name} has not been asked for that roll.")
        cancelled = [ask for ask in play.setting.asks if ask not in asks]
        play.setting = replace(play.setting, asks=asks)
        play.tell_of_sheet(Excused(who=one.name), one)
        for ask in cancelled:
            tally(play, ask, passed=None)
