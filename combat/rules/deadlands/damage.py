"""From a level of damage to a wound, and the harm that the GM deals directly."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Self

from pydantic import Field

from combat.rules.core import wounds
from combat.rules.core.cast import MOST_COMBATANTS
from combat.rules.core.command import Command, OwnCommand
from combat.rules.core.events import Event, Line
from combat.rules.core.fields import Id, Name, OptionalName
from combat.rules.deadlands.levels import LADDER, SUPERB, TERRIBLE, TRACK, Level
from combat.rules.deadlands.state import Blow, Combatant, Play
from combat.rules.deadlands.wind import Wind, scratches_for
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.track import DEAD
from combat.rules.refusal import Malformed, Refusal, refuse_if
from combat.rules.words import counted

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


@dataclass(frozen=True, kw_only=True)
class Harm:
    """The working of a level of damage that the GM deals."""

    level: int
    health: int
    armour: int = 0
    wind_ignored: bool = False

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

    def line(self, ladder: Ladder) -> Line:
        outcome = counted(self.scratches, "Scratch", "Scratches")
        return self.saying(f"loses {self.amount} Wind", outcome, "bad")


class Overruled(Event, kind="deadlands.overruled"):
    memorable = True
    was: str | None
    now: str | None

    def line(self, ladder: Ladder) -> Line:
        change = f"{label_of(self.now)} instead of {label_of(self.was)}"
        return self.saying(f"takes {change}, as the Marshal rules")


def land(play: Play, who: str, level: str | None) -> str | None:
    """Where a wound lands. A flurry goes on after its target dies, and marks nothing more."""
    if level is None or play.combatants[who].status == "dead":
        return None
    return wounds.land(play, who, level).level


def remember_blows(play: Play, who: str, blows: Iterable[tuple[str | None, str | None]]) -> None:
    """Keep the latest attack on someone, for Fate chips and for the GM to overrule."""
    latest = tuple(Blow(*blow) for blow in blows)
    play.put(replace(play.combatants[who], blows=latest, struck_at=play.setting.clock))


def blow_of(one: Combatant, index: int | None) -> tuple[int, Blow]:
    """One blow of the latest attack: by default, the worst."""
    if not one.blows or (index or 0) >= len(one.blows):
        raise Refusal(f"There is no such blow on {one.name}.", "blow")
    if index is None:
        ranks = [TRACK.rank(blow.landed) if blow.landed else -1 for blow in one.blows]
        index = ranks.index(max(ranks))
    return index, one.blows[index]


def is_still_marked(one: Combatant, blow: Blow) -> bool:
    if blow.landed == DEAD:
        return one.status == "dead"
    return any(wound.level == blow.landed for wound in one.wounds)


def change_blow(play: Play, who: str, index: int, level: str | None) -> str | None:
    """Take a blow's wound off and deal another level in its place. Returns where that landed."""
    one = play.combatants[who]
    blows = list(one.blows)
    if blows[index].landed == DEAD:
        wounds.set_wounds(play, who, one.wounds, dead=False)
    elif such := [wound for wound in one.wounds if wound.level == blows[index].landed]:
        wounds.set_wounds(play, who, wounds.without(one.wounds, such[-1]))
    blows[index] = Blow(level, wounds.mark_wound(play, who, level).level if level else None)
    # The rest of a flurry marked no box on the dead, but does once the death is taken back.
    for number, blow in enumerate(blows):
        if blow.dealt and not blow.landed and play.combatants[who].status != "dead":
            blows[number] = Blow(blow.dealt, wounds.mark_wound(play, who, blow.dealt).level)
    play.put(replace(play.combatants[who], blows=tuple(blows)))
    return blows[index].landed


def lose_wind(play: Play, who: str, amount: str) -> None:
    before, scratches = play.combatants[who], scratches_for(amount)
    for _ in range(scratches):
        if play.combatants[who].status != "dead":
            wounds.mark_wound(play, who, "scratch")
    if scratches:
        event = Winded(who=before.name, amount=amount, scratches=scratches)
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
        armour, health = one.sheet.armour * self.armour, one.sheet.attributes["Health"]
        dealt = wound_from(level - armour, health)
        harm = Harm(level=level, health=health, armour=armour, wind_ignored=bool(self.wind))
        event = Damaged(who=one.name, cause=self.cause, wound=dealt, harm=harm)
        if one.mysterious:
            play.confide(event, one, cover=event)
        else:
            play.tell(event, one)
        remember_blows(play, one.id, [(dealt, land(play, one.id, dealt))])


class Overrule(Command):
    """Change what one blow of the latest attack on someone did. The level `none` is a miss."""

    do = "overrule"
    who: Id
    level: Name
    blow: Annotated[int, Field(ge=0)] | None = None

    def run(self, play: Play) -> None:
        before = play.combatants[self.who]
        index, blow = blow_of(before, self.blow)
        level = None if self.level.lower() == "none" else play.game.wound_level(self.level)
        if level == blow.dealt:
            raise Refusal("That is what the blow did already.", "level")
        change_blow(play, self.who, index, level)
        event = Overruled(who=before.name, was=blow.dealt, now=level)
        wounds.tell_of_wounds(play, before, event)
