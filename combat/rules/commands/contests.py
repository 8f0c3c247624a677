"""An opposed roll, such as Sneak against Notice, with one opponent or many. It takes no action."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import prod
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import Field

from combat.rules.commands.combatants import MOST_COMBATANTS
from combat.rules.commands.contest_events import MOST_NAMED, Contested, ContestedMany, Opposed
from combat.rules.commands.recent_rolls import remember
from combat.rules.commands.roll_labels import Label
from combat.rules.commands.wounds import why_not_alive
from combat.rules.engine.command import Preview, RollingCommand, require_gm
from combat.rules.engine.events import Event, Told
from combat.rules.engine.fields import Bonus, Id, Name, OptionalName
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.progress import ProgressTrack
from combat.rules.engine.recent_roll import RecentRoll
from combat.rules.engine.sides import opposed_to
from combat.rules.engine.state import Combatant
from combat.rules.engine.viewer import Sight, is_out_of_sight, is_sheet_known, is_veiled
from combat.rules.fudge import odds
from combat.rules.fudge.dice import BASE_DICE, Modifier, Roll
from combat.rules.fudge.ladder import FAIR
from combat.rules.fudge.odds import Band, Fall, Odds, Spread
from combat.rules.refusal import Malformed, Refusal, refuse_if
from combat.rules.tracks import chases
from combat.rules.tracks.stepping import follow_roll, track_for_roll


class Result(NamedTuple):
    ours: Roll
    theirs: tuple[Roll, ...]

    @property
    def leads(self) -> dict[str, int]:
        """By each opponent's id: above 0 for a win, and 0 for a tie."""
        return {roll.who: self.ours.result - roll.result for roll in self.theirs}


def _results(falls: Mapping[Fall, Fraction]) -> Spread:
    return odds.regroup(falls, lambda fall: fall.result)


def _chance_to_beat(ours: Spread, opponents: Sequence[Spread]) -> Fraction:
    """All of them, with one roll."""

    def beats_all(result: int) -> Fraction:
        each = (odds.chance_that(theirs, lambda other: other < result) for theirs in opponents)
        return prod(each, start=Fraction(1))

    return sum((chance * beats_all(result) for result, chance in ours.items()), Fraction())


class Contest(RollingCommand):
    """A game whose rolls take more than a modifier replaces `throw` and `falls`."""

    do = "contest"
    repeated: ClassVar[tuple[str, ...]] = ("modifier", "track")  # when the same roll is made again
    trait: Name
    against: Name  # the opponents' trait
    target: Id | None = None
    targets: Annotated[tuple[Id, ...], Field(max_length=MOST_COMBATANTS)] = ()
    everyone: bool = False  # who stands on the other side, seen or not
    modifier: Bonus = 0
    label: Label = ""
    secret: bool = False
    track: OptionalName = ""  # that it moves
    chase_round: int | None = None  # the one that it decides, so that two taps roll once

    def throw(self, play: AnyPlay) -> Roll:
        """The roller's own roll."""
        roll: Roll = play.game.powers.roll(play, self.who, self.trait, None)
        if not self.modifier:
            return roll
        modifiers = (Modifier("modifier", self.modifier), *roll.modifiers)
        return replace(roll, result=roll.result + self.modifier, modifiers=modifiers)

    def falls(self, play: AnyPlay, one: Any) -> Spread:
        """The chance of each result of that roll."""
        falls = play.game.powers.falls(play, one, self.trait, play.sender)
        return odds.regroup(falls, lambda fall: fall.result + self.modifier)

    def authorise(self, play: AnyPlay) -> None:
        super().authorise(play)
        if self.secret:
            require_gm(play, "roll in secret", "secret")

    @property
    def _chosen(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (self.target, *self.targets))))

    def _opponents(self, play: AnyPlay) -> list[Combatant]:
        """What is refused never depends on those whom the sender does not know of."""
        one, field = play.combatants[self.who], "targets" if self.targets else "target"
        refuse_if(why_not_alive(one), "who")
        if not (self._chosen or self.everyone):
            raise Malformed("Pick someone to roll against.", field)
        if self.who in self._chosen:
            raise Refusal("Pick someone else to roll against.", field)
        others = {who: play.combatants[who] for who in self._chosen}
        for other in others.values():
            refuse_if(why_not_alive(other), field)
        side = opposed_to(one.sheet.side)
        for other in play.combatants.values() if self.everyone else ():
            if other.sheet.side == side and other.is_up and not other.gave_up:
                others[other.id] = other
        return list(others.values())

    def _is_unheard(self, play: AnyPlay, others: Sequence[Combatant]) -> bool:
        """Whether the table at large hears nothing of it."""
        nobody_shows = not self.everyone and all(map(is_out_of_sight, others))
        return self.secret or nobody_shows or is_out_of_sight(play.combatants[self.who])

    def _as_rolling(self, play: AnyPlay, one: Combatant, *, is_unheard: bool) -> Combatant:
        """A staked chip waits for a roll that its own seat makes, or sees the GM make."""
        is_behind_its_back = is_unheard and play.sender.is_gm and one.seat is not None
        if play.sender.controls(one) and not (self.secret or is_behind_its_back):
            return one
        unstaked: Combatant = play.game.powers.after_rolling(one)
        return unstaked

    def _check_stakes(self, play: AnyPlay) -> ProgressTrack | None:
        """Refuse a round of a chase that is not due, and find the track."""
        if self.chase_round is not None:
            if self.secret or self.everyone:
                raise Refusal("A chase is rolled in the open, between its two runners.")
            others = ((who, self.against) for who in self._chosen)
            chases.check_round(play, self.chase_round, (self.who, self.trait), *others)
        return track_for_roll(play, self.track, is_secret=self.secret)

    def _move_track(self, play: AnyPlay, track: ProgressTrack, result: Result) -> None:
        """It takes a win over all to succeed. An open track goes by those in the players' sight."""
        leads = [
            lead
            for who, lead in result.leads.items()
            if track.secret or not is_out_of_sight(play.combatants[who])
        ]
        if leads:
            follow_roll(play, track, succeeded=min(leads) > 0, failed=min(leads) < 0)

    def run(self, play: AnyPlay) -> None:
        track = self._check_stakes(play)
        result = self.resolve(play)
        if track:
            self._move_track(play, track, result)
        if self.chase_round is not None:
            chases.run_round(play, self.who, *result.leads.values())
        elif not self.secret:
            terms = RecentRoll(
                trait=self.trait,
                against=self.against,
                targets=self._chosen,
                everyone=self.everyone,
                options={name: value for name in self.repeated if (value := getattr(self, name))},
            )
            remember(play, self.who, terms)

    def resolve(self, play: AnyPlay) -> Result:
        """Roll and tell. Real dice after the first are for the chosen whom the sender plays."""
        one, others = play.combatants[self.who], self._opponents(play)
        played = (who for who in self._chosen if play.sender.controls(play.combatants[who]))
        typed = zip((self.who, *played), self.typed, strict=False)
        play.typed.update({who: [faces] for who, faces in typed})
        is_unheard, rolls = self._is_unheard(play, others), []
        for each in (one, *others):
            rolling = play.put(self._as_rolling(play, each, is_unheard=is_unheard))
            if each is one:
                rolls.append(self.throw(play))
            else:
                rolls.append(play.game.powers.roll(play, each.id, self.against, None))
            if rolling is not each:
                play.put(each)
        result = Result(rolls[0], tuple(rolls[1:]))
        self._tell(play, result, is_unheard=is_unheard)
        return result

    def _events(self, play: AnyPlay, result: Result) -> list[Event]:
        name, marks = play.combatants[self.who].name, {"label": self.label, "secret": self.secret}
        names = {who: play.combatants[who].name for who in result.leads}
        if len(names) == 1 and not self.everyone:
            (whom,) = names.values()
            duel = Contested(who=name, whom=whom, rolls=(result.ours, *result.theirs))
            return [duel.model_copy(update=marks)]
        leads = [(names[who], lead) for who, lead in result.leads.items()]
        summary = ContestedMany(
            who=name,
            rolls=(result.ours,),
            against=self.against,
            beaten=tuple(other for other, lead in leads if lead > 0),
            tied=tuple(other for other, lead in leads if lead == 0),
            lost_to=tuple(other for other, lead in leads if lead < 0),
        )
        each = (Opposed(who=names[roll.who], rolls=(roll,)) for roll in result.theirs)
        return [summary.model_copy(update=marks), *each]

    def _tell(self, play: AnyPlay, result: Result, *, is_unheard: bool) -> None:
        """Players are told what they would be if those out of their sight had not rolled.

        A player can name any trait at any time, so a foe's working would lay its sheet open.
        """
        one, cast = play.combatants[self.who], play.combatants
        shown = tuple(
            roll if is_sheet_known(cast[roll.who]) else roll.bare()
            for roll in result.theirs
            if not is_out_of_sight(cast[roll.who])
        )
        whole = self._events(play, result)
        covers = self._events(play, Result(result.ours, shown))
        if is_unheard:
            play.told += [Told(event, ()) for event in whole]
            if one.seat and not self.secret and (shown or self.everyone):
                play.told += [Told(cover, (one.seat,), gm=False) for cover in covers]
            return
        if is_veiled(one):
            covers[0] = covers[0].veiled()
        for index, event in enumerate(whole):  # there are never more covers than events
            cover = covers[index] if index < len(covers) else None
            play.told.append(Told(event) if event == cover else Told(event, (), cover))

    def preview(self, play: AnyPlay) -> Preview:
        self._check_stakes(play)
        one, others = play.combatants[self.who], self._opponents(play)
        is_unheard, sender = self._is_unheard(play, others), play.sender
        ours = self.falls(play, self._as_rolling(play, one, is_unheard=is_unheard))
        is_blind = self.everyone and not sender.is_gm
        if is_blind or any(sender.sight(other) < Sight.SHEET for other in others):
            return Preview(note=self._guess(play, ours))
        if not others:
            return Preview(note="Nobody stands on the other side.")
        rolling = (self._as_rolling(play, other, is_unheard=is_unheard) for other in others)
        theirs = [_results(play.game.powers.falls(play, o, self.against, sender)) for o in rolling]
        word, chance = play.game.ruleset.ladder.word, _chance_to_beat(ours, theirs)
        trait, level = one.sheet.trait(self.trait)
        title = f"{trait} {word(level)} against "
        if len(others) == 1:
            against, resistance = others[0].sheet.trait(self.against)
            return Preview((Odds(f"{title}{against} {word(resistance)}", chance, "to win"),))
        each = (
            Band("none", f"Beats {other.name}", _chance_to_beat(ours, [spread]))
            for other, spread in zip(others, theirs, strict=True)
        )
        hardest = tuple(sorted(each, key=lambda band: band.chance)[:MOST_NAMED])
        every = "to beat them all"
        return Preview((Odds(title + self.against, chance, every, also=hardest),))

    def _guess(self, play: AnyPlay, ours: Spread) -> str:
        unknown = f"You do not know their {self.against}."
        if not play.setting.options.show_odds:
            return unknown
        chance = odds.percent(_chance_to_beat(ours, [odds.dice(BASE_DICE)]))
        fair = play.game.ruleset.ladder.word(FAIR)
        each = " against each" if self.everyone or len(self._chosen) > 1 else ""
        return f"{unknown} If it is {fair}, you win {chance} of the time{each}."
