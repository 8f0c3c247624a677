"""A power from its roll to its cost, once it has been aimed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Literal

from combat.rules.engine.events import Event, Line, Told, fared
from combat.rules.engine.fields import fold
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.state import Combatant
from combat.rules.engine.viewer import is_out_of_sight
from combat.rules.fudge.dice import Roll
from combat.rules.fudge.ladder import Ladder
from combat.rules.powers.aims import Aimed, caught_by, caught_in_sight, scattered
from combat.rules.powers.effects import suffer
from combat.rules.powers.hooks import Blow, Source, succeeds
from combat.rules.powers.judging import leave_to_gm
from combat.rules.powers.landing import PowerEvent, landing_of
from combat.rules.powers.model import Effect, Power
from combat.rules.powers.resisting import withstands
from combat.rules.powers.uses import spend_use
from combat.rules.powers.waiting import put_off
from combat.rules.words import listed

MOST_NAMED = 6
Outcome = Literal["works", "fails", "scatters", "backfires"]
Blows = dict[str, list[Blow]]  # by whoever took them
_VERDICTS = {
    "works": "success",
    "fails": "failure",
    "scatters": "it lands off the mark",
    "backfires": "a bust, and it lands on its user",
}


def some_names(names: Sequence[str]) -> str:
    if len(names) > MOST_NAMED:
        names = [*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1} others"]
    return listed(names)


class PowerUsed(PowerEvent, kind="power_used"):
    rule = "powers"
    memorable = True
    power: str
    caught: tuple[str, ...] = ()  # those in sight, or whom it was meant for if it fails
    outcome: Outcome = "works"
    is_opposed: bool = False
    text: str = ""

    def line(self, ladder: Ladder) -> Line:
        text = f"uses {self.power}" + (f" on {some_names(self.caught)}" if self.caught else "")
        if not self.rolls:
            return self.saying(text, detail=self.text)
        result, works = ladder.word(self.rolls[0].result), self.outcome == "works"
        if self.is_opposed and works:
            return self.saying(text, result, detail=self.text)
        return self.saying(text, f"{result}, {_VERDICTS[self.outcome]}", fared(works), self.text)


class CaughtUnseen(Event, kind="caught_unseen"):
    says = "is caught by {power}, unseen"
    rule = "powers"
    power: str


def resolve_power(play: AnyPlay, power: Power, aimed: Aimed) -> None:
    """Its wounds are kept as one attack on each one caught, for chips and for overruling."""
    _remember(play, _resolve(play, power, aimed))


def ride_on_hit(play: AnyPlay, who: str, attack: str, target: str) -> list[Blow]:
    """Set off the powers that ride on this attack. Returns the blows to keep with its own."""
    blows: list[Blow] = []
    for power in play.combatants[who].sheet.powers:
        one = play.combatants[who]
        rides = power.when == "on_hit" and fold(power.rides_on) == fold(attack)
        if not (rides and one.is_up) or one.uses_left(power) == 0:
            continue
        if caught_by(play, aimed := Aimed(who, power.aim, named=(target,))):
            dealt = _resolve(play, power, aimed)
            blows += dealt.pop(target, ())
            _remember(play, dealt)
    return blows


def afflict(play: AnyPlay, name: str, aimed: Aimed, effects: Sequence[Effect]) -> None:
    """For something with a roll of its own, such as a hex, once it has worked."""
    _remember(play, _afflict(play, name, aimed, effects))


def _remember(play: AnyPlay, blows: Blows) -> None:
    for who, taken in blows.items():
        play.game.wounds.after_blows(play, who, taken)


def _resolve(play: AnyPlay, power: Power, meant: Aimed) -> Blows:
    user = play.combatants[meant.user]
    spend_use(play, user.id, power)
    roll, outcome, aimed = _roll(play, power, meant)
    against = power.roll.against if power.roll else ""
    event = PowerUsed(
        who=user.name,
        rolls=(roll,) if roll else (),
        power=power.name,
        caught=tuple(one.name for one in caught_in_sight(play, aimed)),
        outcome=outcome,
        is_opposed=bool(against),
        text="" if outcome == "fails" else power.text,
        landing=landing_of(play, aimed, works=outcome != "fails", meant=meant),
    )
    play.tell(event, user)
    blows: Blows = {}
    if outcome != "fails":
        opposed = (against, roll.result) if roll and against else None
        blows = _afflict(play, power.name, aimed, power.effects, opposed, power.text)
    if power.wind:
        play.game.powers.lose_wind(play, user.id, power.wind)
    return blows


def _roll(play: AnyPlay, power: Power, aimed: Aimed) -> tuple[Roll | None, Outcome, Aimed]:
    """The user's roll, and where the power then lands. An opposed one fails only on a bust."""
    if power.roll is None:
        return None, "works", aimed
    word = power.roll.difficulty
    difficulty = play.game.ruleset.ladder.level(word) if word else None
    roll = play.game.powers.roll(play, aimed.user, power.roll.trait, difficulty)
    if not roll.bust and (difficulty is None or succeeds(roll, difficulty)):
        return roll, "works", aimed
    if astray := scattered(play, aimed, play.chance, is_bust=roll.bust):
        return roll, "backfires" if roll.bust else "scatters", astray
    return roll, "fails", aimed


def _afflict(
    play: AnyPlay,
    name: str,
    aimed: Aimed,
    effects: Sequence[Effect],
    opposed: tuple[str, int] | None = None,
    text: str = "",
) -> Blows:
    """`opposed` is the trait that each one caught rolls first, and the result to reach.

    With no effects, the GM judges the `text` on those who have failed to withstand it.
    """
    source, blows = Source(name, aimed.user, aimed.origin(play)), {}
    caught, spared, text = caught_by(play, aimed), set(), "" if effects else text
    for one in caught:
        with _kept_from_players(play, one, source):
            if opposed and (
                put_off(play, one.id, replace(source.later(effects, opposed), text=text))
                or withstands(play, one.id, *opposed, name)
            ):
                spared.add(one.id)
                continue
            if taken := suffer(play, one.id, effects, source):
                blows[one.id] = taken
    reached = [one for one in caught if one.id not in spared]
    if reached or not spared:
        leave_to_gm(play, aimed.user, name, text, reached)
    return blows


@contextmanager
def _kept_from_players(play: AnyPlay, one: Combatant, source: Source) -> Iterator[None]:
    """To be told of someone out of sight would be to learn where they stand."""
    if one.id == source.user or not is_out_of_sight(one):
        yield
        return
    since = len(play.told)
    play.confide(CaughtUnseen(who=one.name, power=source.name), one)
    yield
    if not is_out_of_sight(play.combatants[one.id]):  # it was pushed into view
        return
    seats = play.told[since].seats
    play.told[since:] = [
        Told(told.event, seats) if told.event.who == one.name else told
        for told in play.told[since:]
    ]
