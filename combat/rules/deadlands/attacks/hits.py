"""One shot or stroke: what it does for each margin, its odds, and rolling it."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

from combat.rules.commands import pulled_blows
from combat.rules.commands.grabs import take_hold
from combat.rules.commands.pulled_blows import BlowKind
from combat.rules.deadlands.attacks.weapons import Range
from combat.rules.deadlands.characters.sheet import Sheet
from combat.rules.deadlands.health.damage import label_of, land, wound_from
from combat.rules.deadlands.rolls import EXTRA_EFFECT_MARGIN, Pool, margin, throw
from combat.rules.deadlands.ruleset import LADDER, TRACK
from combat.rules.deadlands.state import Combatant, Play
from combat.rules.engine.attack_event import AttackEvent
from combat.rules.engine.events import Line, fared
from combat.rules.engine.viewer import Sight
from combat.rules.fudge.dice import Modifier
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.odds import Odds, bands_of, regroup
from combat.rules.fudge.track import DEAD, Wound
from combat.rules.powers.hooks import Blow
from combat.rules.scenes.cover import has_fog

DEADLY_PLACES = ("head", "vitals")
CALLED_PLACES = (*DEADLY_PLACES, "arm", "hand", "leg")  # those on offer; any other may be named
_USUAL_BOXES = Sheet(name="Anybody").wound_boxes


@dataclass(frozen=True, kw_only=True)
class Shot:
    """The terms on which a shot is fired."""

    mode: Literal["aimed", "snap"]
    number: int = 1
    out_of: int = 1
    range: Range | None = None
    yards: float | None = None  # when the mat has measured it
    cover: int = 0
    cover_words: str = ""  # among walls: what gives it, or that it was stated
    difficulty: int | None = None  # when it is set, in place of range and cover
    called: str = ""

    @property
    def distance(self) -> str:
        measured = "" if self.yards is None else f" ({self.yards:.1f} yards)"
        return f"{self.range.replace('_', '-')} range{measured}" if self.range else ""

    def __str__(self) -> str:
        terms = (
            "aimed" if self.mode == "aimed" else f"snap shot {self.number} of {self.out_of}",
            self.distance,
            self.cover_words or (f"cover +{self.cover}" if self.cover else ""),
            "" if self.difficulty is None else f"difficulty set at {LADDER.word(self.difficulty)}",
            f"called at the {self.called}" if self.called else "",
        )
        return ", ".join(filter(None, terms))


@dataclass(frozen=True, kw_only=True)
class Impact:
    """How hard a hit lands."""

    rating: int
    health: int
    margin: int = 0
    deadly_place: str = ""
    armour: int = 0

    @property
    def damage(self) -> int:
        return self.rating + self.margin + bool(self.deadly_place) - self.armour

    @property
    def wound(self) -> str | None:
        return wound_from(self.damage, self.health)

    def __str__(self) -> str:
        extras = (
            Modifier("margin", self.margin),
            Modifier(self.deadly_place, bool(self.deadly_place)),
            Modifier("armour", -self.armour),
        )
        steps = "".join(f", {extra}" for extra in extras if extra.amount)
        total = f" = {LADDER.word(self.damage)}" if steps else ""
        health = LADDER.word(self.health)
        return f"Damage {LADDER.word(self.rating)}{steps}{total}, against {health} Health"


class Attacked(AttackEvent, kind="deadlands.attacked"):
    rule = "attacks"
    weapon: str = ""
    shot: Shot | None = None  # or else it is a stroke
    overruled: bool = False  # the target's Parry
    margin: int | None = None
    place: str = ""  # where a called shot landed
    impact: Impact | None = None
    wound: str | None = None
    already_dead: bool = False  # from an earlier shot of the flurry
    blow: BlowKind = "full"  # if it is pulled, `wound` is what it would have been

    def line(self, ladder: Ladder) -> Line:
        roll = self.rolls[0]
        hit = "a hit" + (f" by {self.margin}" if self.margin else "")
        hit += f" in the {self.place}" if self.place else ""
        miss = "a bust" if roll.bust else "a miss"
        harm = "already dead" if self.already_dead else label_of(self.wound)
        if self.blow == "pulled" and self.wound:
            harm = pulled_blows.pulled_words(TRACK, self.wound)
        verdict = miss if not self.hit else hit if self.blow == "grab" else f"{hit}: {harm}"
        detail = (self.weapon or "Unarmed") + ", pulled" * (self.blow == "pulled")
        detail += f", {self.shot}" if self.shot else ", overruled" * self.overruled
        detail += f". {self.impact}" if self.impact else ""
        verb = "shoots" if self.shot else "grabs" if self.blow == "grab" else "strikes"
        text = f"{verb} at {self.target}"
        return self.saying(text, f"{ladder.word(roll.result)}, {verdict}", fared(self.hit), detail)

    def veiled(self) -> Self:
        return super().veiled().model_copy(update={"margin": None, "impact": None})

    def from_nowhere(self) -> Self:
        """With nothing from which a shot's distance or cover could be worked out."""
        if (shot := self.shot) is None:
            return self
        bare = Shot(mode=shot.mode, number=shot.number, out_of=shot.out_of, called=shot.called)
        rolls = tuple(replace(roll, against=None) for roll in self.rolls)
        return self.model_copy(
            update={"shot": bare, "rolls": rolls, "margin": None, "impact": None}
        )


class Attempt(NamedTuple):
    pool: Pool
    difficulty: int
    rating: int
    target: Combatant
    weapon: str
    shot: Shot | None = None
    overruled: bool = False
    blow: BlowKind = "full"

    @property
    def cover_words(self) -> str:
        return self.shot.cover_words if self.shot else ""

    def _place(self, by: int) -> str:
        return self.shot.called if self.shot and by >= EXTRA_EFFECT_MARGIN else ""

    def _impact(self, by: int) -> Impact:
        sheet, place = self.target.sheet, self._place(by)
        return Impact(
            rating=self.rating,
            health=sheet.attributes["Health"],
            margin=max(0, by - 1),
            deadly_place=place if place in DEADLY_PLACES else "",
            armour=self.target.armour,
        )

    def _landing(self, dealt: str, sight: Sight) -> str:
        """Of a foe, a player knows only the worst wound, and takes its boxes to be the usual."""
        wounds, boxes = self.target.wounds, self.target.sheet.wound_boxes
        if sight < Sight.SHEET:
            worst = TRACK.worst(wounds)
            wounds, boxes = (Wound(worst),) if worst else (), _USUAL_BOXES
        if self.blow == "pulled":
            return pulled_blows.pulled_result(TRACK, dealt, wounds, boxes)
        return TRACK.landing(dealt, wounds, boxes)

    def odds(self, sight: Sight | None = None) -> Odds:
        """Where the wounds would land, as far as that sight shows. With none, as they are dealt."""
        if self.blow == "grab":
            return Odds(self.title, self.pool.chance(self.difficulty), "to hold")

        def result(by: int | None) -> str:
            if by is None:
                return "miss"
            dealt = self._impact(by).wound
            return self._landing(dealt, sight) if dealt and sight else dealt or "none"

        margins = regroup(self.pool.falls(), lambda fall: margin(fall, self.difficulty))
        spread = regroup(margins, result)
        labels = {"miss": "Miss", "none": "No wound", **TRACK.labels, DEAD: label_of(DEAD)}
        bands = bands_of(TRACK, labels, spread)
        if self.blow == "pulled":
            bands = pulled_blows.pulled_bands(TRACK, spread)
        return Odds(self.title, self.pool.chance(self.difficulty), "to hit", bands)

    @property
    def title(self) -> str:
        at = self.target.name
        at += f", {self.shot.distance}" if self.shot and self.shot.yards is not None else ""
        return f"{at}: {self.pool.title(self.difficulty)}"

    def roll(self, play: Play) -> tuple[bool, list[Blow]]:
        """Roll it, tell it and mark the box. Returns if it hit, and each wound dealt and landed."""
        attacker = play.combatants[self.pool.who]
        roll = throw(play, self.pool, self.difficulty)
        by = margin(roll, self.difficulty)
        impact = None if by is None or self.blow == "grab" else self._impact(by)
        dealt = impact.wound if impact else None
        event = Attacked(
            who=attacker.name,
            rolls=(roll,),
            target=self.target.name,
            who_id=attacker.id,
            target_id=self.target.id,
            hit=by is not None,
            weapon=self.weapon,
            shot=self.shot,
            overruled=self.overruled,
            margin=by,
            place=self._place(by or 0),
            impact=impact,
            wound=dealt,
            already_dead=play.combatants[self.target.id].status == "dead",
            blow=self.blow,
        )
        if has_fog(play):
            play.tell_of_place(event, attacker, self.target, cover=event.from_nowhere())
        else:
            play.tell(event, attacker, self.target)
        if self.blow == "grab" and by is not None:
            take_hold(play, attacker.id, self.target.id)
        return by is not None, self._land(play, dealt)

    def _land(self, play: Play, dealt: str | None) -> list[Blow]:
        if dealt and self.blow == "pulled":
            marks = pulled_blows.land_pulled(play, self.target.id, dealt)
            return [("scratch", "scratch")] * marks or [(None, None)]
        return [(dealt, land(play, self.target.id, dealt))]
