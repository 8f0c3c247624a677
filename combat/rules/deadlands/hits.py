"""One shot or stroke: what it does for each margin, its odds, and rolling it."""

from dataclasses import dataclass
from typing import Self

from combat.rules.core.events import Event, Line, fared
from combat.rules.deadlands.damage import label_of, land, wound_from
from combat.rules.deadlands.levels import LADDER, TRACK
from combat.rules.deadlands.rolls import EXTRA_EFFECT_MARGIN, Pool, margin, throw
from combat.rules.deadlands.state import Combatant, Play
from combat.rules.fudge.dice import Modifier
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.odds import Band, Odds, regroup

DEADLY_PLACES = ("head", "vitals")


class Attacked(Event, kind="attacked"):
    rule = "attacks"
    verb: str
    target: str
    wound: str = ""  # empty for a miss
    margin: int | None = None
    called: str = ""
    terms: str = ""
    working: str = ""

    def line(self, ladder: Ladder) -> Line:
        roll = self.rolls[0]
        hit = "a hit" + (f" by {self.margin}" if self.margin else "")
        hit += f" in the {self.called}" if self.called else ""
        miss = "a bust" if roll.bust else "a miss"
        outcome = f"{ladder.word(roll.result)}, {f'{hit}: {self.wound}' if self.wound else miss}"
        detail = ". ".join(part for part in (self.terms, self.working) if part)
        return self.saying(f"{self.verb} {self.target}", outcome, fared(self.wound), detail)

    def veiled(self) -> Self:
        return super().veiled().model_copy(update={"margin": None, "working": ""})


@dataclass(frozen=True)
class Attempt:
    verb: str
    pool: Pool
    difficulty: int
    rating: int
    target: Combatant
    terms: str = ""
    called: str = ""
    distance: str = ""  # when the mat has measured it

    def _lands_as_called(self, by: int) -> bool:
        return bool(self.called) and by >= EXTRA_EFFECT_MARGIN

    def _extras(self, by: int) -> list[Modifier]:
        deadly = self._lands_as_called(by) and self.called in DEADLY_PLACES
        extras = (
            Modifier("margin", max(0, by - 1)),
            Modifier(self.called, deadly),
            Modifier("armour", -self.target.sheet.armour),
        )
        return [extra for extra in extras if extra.amount]

    def _damage(self, by: int) -> int:
        return self.rating + sum(extra.amount for extra in self._extras(by))

    def wound(self, by: int) -> str | None:
        return wound_from(self._damage(by), self.target.sheet.attributes["Health"])

    def _working(self, by: int) -> str:
        steps = ", ".join([LADDER.word(self.rating), *map(str, self._extras(by))])
        total = f" = {LADDER.word(self._damage(by))}" if self._extras(by) else ""
        health = LADDER.word(self.target.sheet.attributes["Health"])
        return f"Damage {steps}{total}, against {health} Health"

    def odds(self) -> Odds:
        """The wounds are as dealt, since a foe's marked boxes are secret."""
        margins = regroup(self.pool.falls(), lambda fall: margin(fall, self.difficulty))
        spread = regroup(margins, lambda by: "miss" if by is None else self.wound(by) or "none")
        labels = {"miss": "Miss", "none": "No wound", **TRACK.labels}
        bands = tuple(Band(key, labels[key], spread[key]) for key in labels if key in spread)
        return Odds(self.title, self.pool.chance(self.difficulty), "to hit", bands)

    @property
    def title(self) -> str:
        at = f"{self.target.name}, {self.distance}" if self.distance else self.target.name
        return f"{at}: {self.pool.title(self.difficulty)}"

    def roll(self, play: Play) -> tuple[str | None, str | None]:
        """Roll it, tell it and mark the box. Returns the wound dealt and where it landed."""
        attacker = play.combatants[self.pool.who]
        roll = throw(play, self.pool, self.difficulty)
        by = margin(roll, self.difficulty)
        dealt = None if by is None else self.wound(by)
        event = Attacked(
            who=attacker.name,
            rolls=(roll,),
            verb=self.verb,
            target=self.target.name,
            terms=self.terms,
            margin=by,
            wound="" if by is None else label_of(dealt),
            called=self.called if self._lands_as_called(by or 0) else "",
            working="" if by is None else self._working(by),
        )
        play.tell(event, attacker, self.target)
        return dealt, land(play, self.target.id, dealt)
