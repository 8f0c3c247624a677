"""From a level of damage to a wound, and the harm that the GM deals directly."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Self

from pydantic import Field

from combat.rules.commands import wounds
from combat.rules.commands.combatants import MOST_COMBATANTS
from combat.rules.deadlands.health.blows import (
    Change,
    attacks_on,
    changed,
    make_change,
    remember_blows,
    severity,
    wind_marks,
)
from combat.rules.deadlands.health.wind import Wind, scratches_for
from combat.rules.deadlands.ruleset import LADDER, SUPERB, TERRIBLE, TRACK, Level
from combat.rules.deadlands.state import Combatant, Play
from combat.rules.engine.command import Command, OwnCommand
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import Id, Name, OptionalName
from combat.rules.engine.viewer import is_veiled
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.track import DEAD
from combat.rules.refusal import Malformed, Refusal, refuse_if
from combat.rules.words import counted, listed

# The lowest damage that causes each wound, from Scratch to Near Death, by Health.
_THRESHOLDS = {
    LADDER.level(health): tuple(map(LADDER.level, row.split(", ")))
    for health, row in {
        "Terrible": "Abysmal, Terrible, Poor, Mediocre, Fair",
        "Poor": "Terrible, Poor, Mediocre, Fair, Good",
        "Mediocre": "Terrible, Mediocre, Fair, Good, Great",
        "Fair": "Terrible, Mediocre, Good, Great, Superb",
        "Good": "Terrible, Mediocre, Good, Superb, Amazing",
        "Great": "Poor, Fair, Great, Amazing, Legendary",
        "Superb": "Poor, Fair, Superb, Legendary, Beyond Legendary",
    }.items()
}


def thresholds(health: int) -> tuple[int, ...]:
    return _THRESHOLDS[min(max(health, TERRIBLE), SUPERB)]


def wound_from(damage: int, health: int) -> str | None:
    reached = sum(damage >= lowest for lowest in thresholds(health))
    return TRACK.levels[reached - 1] if reached else None


def label_of(level: str | None) -> str:
    return TRACK.label(level) if level else "no wound"


def marks_in_words(levels: Sequence[str]) -> str:
    """Such as "1 Scratch and 2 Hurts"."""
    plurals = {"scratch": "Scratches", "hurt": "Hurts", "very_hurt": "Very Hurts"}
    return listed(
        "death"
        if level == DEAD
        else counted(n, label_of(level), plurals.get(level, label_of(level)))
        for level, n in Counter(levels).items()
    )


@dataclass(frozen=True, kw_only=True)
class Harm:
    """The working of a level of damage that the GM or a power deals."""

    level: int
    health: int
    armour: int = 0
    wind_ignored: bool = False

    @property
    def wound(self) -> str | None:
        return wound_from(self.level - self.armour, self.health)

    def __str__(self) -> str:
        armour = f", −{self.armour} for armour" if self.armour else ""
        wind = ". Wind that comes with real damage is ignored" if self.wind_ignored else ""
        against = f"against {LADDER.word(self.health)} Health"
        return f"{LADDER.word(self.level)} damage{armour}, {against}{wind}"


class Damaged(Event, kind="deadlands.damaged"):
    rule = "damage"
    cause: str = ""
    wound: str | None = None
    harm: Harm | None = None

    def line(self, ladder: Ladder) -> Line:
        text = f"is hit by {self.cause}" if self.cause else "takes damage"
        return self.saying(text, label_of(self.wound), "bad", str(self.harm or ""))

    def veiled(self) -> Self:
        return self.model_copy(update={"harm": None})


class Winded(Event, kind="deadlands.winded"):
    rule = "wind"
    amount: str
    scratches: int
    overflowed: tuple[str, ...] = ()  # every box that was marked, unless all were Scratches

    def line(self, ladder: Ladder) -> Line:
        text, cost = f"loses {self.amount} Wind", counted(self.scratches, "Scratch", "Scratches")
        if self.overflowed:
            why = f"{cost}, but those boxes are full"
            return self.saying(text, marks_in_words(self.overflowed), "bad", why)
        return self.saying(text, cost, "bad")


class Overruled(Event, kind="deadlands.overruled"):
    memorable = True
    was: str | None
    now: str | None
    overflowed_from: str = ""

    def line(self, ladder: Ladder) -> Line:
        change = f"takes {label_of(self.now)} instead of {label_of(self.was)}"
        if self.now == self.was:
            change = f"still takes {label_of(self.now)}"
        why = self.overflowed_from and f"{label_of(self.overflowed_from)}, but those boxes are full"
        return self.saying(f"{change}, as the Marshal rules", detail=why)


def land(play: Play, who: str, level: str | None) -> str | None:
    """Where a wound lands. A flurry goes on after its target dies, and marks nothing more."""
    if level is None or play.combatants[who].status == "dead":
        return None
    return wounds.land(play, who, level).level


def harm_to(one: Combatant, level: int) -> Harm:
    return Harm(level=level, health=one.sheet.attributes["Health"], armour=one.armour)


def deal_harm(
    play: Play, who: str, harm: Harm, cause: str, dealer: str | None = None
) -> tuple[str | None, str | None]:
    """Tell of it and mark the box. Returns the wound dealt and where it landed."""
    one = play.combatants[who]
    event = Damaged(who=one.name, cause=cause, wound=harm.wound, harm=harm)
    if veiled := list(filter(is_veiled, (one, play.combatants[dealer or who]))):
        play.confide(event, *veiled, cover=event)
    else:
        play.tell(event, one)
    return harm.wound, land(play, who, harm.wound)


def change_blow(play: Play, who: str, change: Change, event: Event) -> None:
    """Make the change and tell of it, with any blows of a flurry that land after all."""
    before = play.combatants[who]
    make_change(play, who, change)
    rest = [
        wounds.Wounded(who=before.name, dealt=blow.dealt, landed=blow.landed)
        for blow in change.rest
        if blow.dealt and blow.landed
    ]
    *first, last = event, *rest
    for told in first:
        play.tell_of_sheet(told, before)
    wounds.tell_of_wounds(play, before, last)


def lose_wind(play: Play, who: str, amount: str) -> None:
    before = play.combatants[who]
    marks = tuple(wounds.mark_wound(play, who, level).level for level in wind_marks(before, amount))
    if marks:
        event = Winded(
            who=before.name,
            amount=amount,
            scratches=scratches_for(amount),
            overflowed=() if set(marks) == {"scratch"} else marks,
        )
        wounds.tell_of_wounds(play, before, event)


class LoseWind(OwnCommand):
    do = "wind"
    amount: Annotated[Wind, Field(title="Wind")]

    def run(self, play: Play) -> None:
        refuse_if(wounds.why_not_harm(play.combatants[self.who]), "who")
        if not scratches_for(self.amount):
            raise Refusal("That is no Wind at all.", "amount")
        lose_wind(play, self.who, self.amount)


class Damage(Command):
    """Dynamite, or a fall: one level of damage to several at once. Or Wind alone."""

    do = "damage"
    targets: Annotated[tuple[Id, ...], Field(min_length=1, max_length=MOST_COMBATANTS)]
    level: Level | None = None
    wind: Wind | None = None
    armour: bool = True
    cause: OptionalName = ""

    def run(self, play: Play) -> None:
        if self.level is None and self.wind is None:
            raise Malformed("Give a level of damage, or an amount of Wind.", "level")
        for who in dict.fromkeys(self.targets):
            refuse_if(wounds.why_not_harm(play.combatants[who]), "targets")
            if self.level is not None:
                self._hit(play, play.combatants[who], self.level)
            elif self.wind:
                lose_wind(play, who, self.wind)

    def _hit(self, play: Play, one: Combatant, level: int) -> None:
        armour, has_wind = one.armour * self.armour, bool(self.wind)
        harm = replace(harm_to(one, level), armour=armour, wind_ignored=has_wind)
        remember_blows(play, one.id, [deal_harm(play, one.id, harm, self.cause)])


def overruled(one: Combatant, index: int, level: str | None) -> Change:
    return changed(one, len(attacks_on(one)) - 1, index, level)


class Overrule(Command):
    """Change what one blow of the latest attack on someone did. The level `none` is a miss."""

    do = "overrule"
    who: Id
    level: Name
    blow: Annotated[int, Field(ge=0)] | None = None

    def run(self, play: Play) -> None:
        one = play.combatants[self.who]
        if (self.blow or 0) >= len(one.blows):
            raise Refusal(f"There is no such blow on {one.name}.", "blow")
        worst = max(range(len(one.blows)), key=lambda n: severity(one.blows[n].landed))
        index = worst if self.blow is None else self.blow
        level = None if self.level.lower() == "none" else play.game.ruleset.wound_level(self.level)
        if level == one.blows[index].dealt:
            raise Refusal("That is what the blow did already.", "level")
        change = overruled(one, index, level)
        overflowed = level if level and change.now and change.now != level else ""
        event = Overruled(who=one.name, was=change.was, now=change.now, overflowed_from=overflowed)
        change_blow(play, self.who, change, event)
