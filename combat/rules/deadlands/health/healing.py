"""Healing: Scratches by the minute, other wounds every five days, and which can be treated."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from pydantic import field_serializer

from combat.rules.commands import wounds
from combat.rules.deadlands.health.blows import close_earlier_attacks
from combat.rules.deadlands.rolls import gather, margin, throw
from combat.rules.deadlands.ruleset import AMAZING, GOOD, GREAT, SUPERB, TRACK
from combat.rules.deadlands.state import Combatant, Play, State
from combat.rules.engine.events import Event, Line, fared
from combat.rules.engine.viewer import Sight, Viewer
from combat.rules.fudge.dice import Roll
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.track import Wound
from combat.rules.words import DAY, HOUR, MINUTE, counted, listed

SCRATCH_TIME = 4 * MINUTE
ROLL_TIME = 5 * DAY
MEDICINE_TIME = HOUR
MEDICINE = "Medicine"
DIFFICULTY = {"hurt": GOOD, "very_hurt": GREAT, "incapacitated": SUPERB, "near_death": AMAZING}
ROLLS_KEPT = 6
ROLLS_SHOWN = 2


@dataclass(frozen=True)
class Easing:
    """The wound that healing lowered, and to what. None is gone."""

    was: str
    now: str | None

    def __str__(self) -> str:
        change = f"eased to {TRACK.label(self.now)}" if self.now else "gone"
        return f"{TRACK.label(self.was)} {change}"


class Rested(Event, kind="deadlands.rested"):
    rule = "healing"
    scratches: int = 0
    tried: int = 0
    eased: int = 0
    worst: str = ""
    easings: tuple[Easing, ...] = ()

    @field_serializer("rolls")
    def _last_few(self, rolls: tuple[Roll, ...]) -> tuple[Roll, ...]:
        """Years of bed rest would fill the log with dice."""
        return rolls[-ROLLS_KEPT:]

    def line(self, ladder: Ladder) -> Line:
        rolls = (
            f"{counted(self.tried, 'Health roll')}, {self.eased} successful" if self.tried else ""
        )
        healed = f"{counted(self.scratches, 'Scratch', 'Scratches')} gone" if self.scratches else ""
        outcome = f"worst wound {TRACK.label(self.worst)}" if self.worst else "unhurt"
        if self.easings:
            times = Counter(self.easings).items()
            rolls += f" ({', '.join(f'{e} ×{n}' if n > 1 else str(e) for e, n in times)})"
        detail = listed(part for part in (rolls, healed) if part)
        line = self.saying("rests", outcome, fared(self.eased or self.scratches), detail)
        return line if self.tried <= ROLLS_SHOWN else replace(line, rolls=())


def wind_the_clocks(play: Play, who: str) -> None:
    """Each count starts with the first such wound, and stops when there are none."""
    one, now = play.combatants[who], play.setting.clock
    kinds = {wound.level == "scratch" for wound in one.wounds if one.status != "dead"}
    scratch = (one.scratch_heals_at or now + SCRATCH_TIME) if True in kinds else None
    roll = (one.healing_roll_at or now + ROLL_TIME) if False in kinds else None
    if (scratch, roll) != (one.scratch_heals_at, one.healing_roll_at):
        play.put(replace(one, scratch_heals_at=scratch, healing_roll_at=roll))


def lowering(one: Combatant, wound: Wound) -> tuple[Wound, str | None]:
    """Which wound goes down a level, and to what. If the row below is full, one of that row."""
    boxes = one.sheet.wound_boxes
    below = [level for level in TRACK.levels[: TRACK.rank(wound.level)] if boxes[level]]
    if not below:
        return wound, None
    row = [other for other in one.wounds if other.level == below[-1]]
    return (wound, below[-1]) if len(row) < boxes[below[-1]] else lowering(one, row[0])


def lower(play: Play, who: str, wound: Wound) -> Easing:
    close_earlier_attacks(play, who)
    one = play.combatants[who]
    lowered, level = lowering(one, wound)
    rest = wounds.without(one.wounds, lowered)
    wounds.set_wounds(play, who, [*rest, replace(lowered, level=level)] if level else rest)
    return Easing(lowered.level, level)


@dataclass
class _Rest:
    scratches: int = 0
    easings: list[Easing] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)


def _heal_scratch(play: Play, one: Combatant, rest: _Rest) -> None:
    play.put(replace(one, scratch_heals_at=play.setting.clock + SCRATCH_TIME))
    lower(play, one.id, next(wound for wound in one.wounds if wound.level == "scratch"))
    rest.scratches += 1


def _roll_for_wounds(play: Play, one: Combatant, rest: _Rest) -> None:
    play.put(replace(one, healing_roll_at=play.setting.clock + ROLL_TIME))
    for wound in sorted(one.wounds, key=lambda wound: TRACK.rank(wound.level)):
        patient = play.combatants[one.id]
        if wound.level in DIFFICULTY and wound in patient.wounds:
            pool = gather(play, patient, "Health")._replace(wound_dice=0)
            rest.rolls.append(throw(play, pool, DIFFICULTY[wound.level]))
            if margin(rest.rolls[-1], DIFFICULTY[wound.level]) is not None:
                rest.easings.append(lower(play, one.id, wound))


def pass_time(play: Play, seconds: int) -> None:
    """Jump from one healing to the next in time order, so a decade costs only its rolls."""
    end, before = play.setting.clock + seconds, dict(play.combatants)
    rests: dict[str, _Rest] = defaultdict(_Rest)
    while (due := _next_healing(play)) is not None and due <= end:
        play.setting = replace(play.setting, clock=due)
        for who in before:
            if play.combatants[who].scratch_heals_at == due:
                _heal_scratch(play, play.combatants[who], rests[who])
            if play.combatants[who].healing_roll_at == due:
                _roll_for_wounds(play, play.combatants[who], rests[who])
    play.setting = replace(play.setting, clock=end)
    for who, rest in rests.items():
        one, worst = play.combatants[who], TRACK.worst(play.combatants[who].wounds)
        summary = Rested(
            who=one.name,
            rolls=tuple(rest.rolls),
            scratches=rest.scratches,
            tried=len(rest.rolls),
            eased=len(rest.easings),
            easings=tuple(rest.easings),
            worst=worst or "",
        )
        play.tell_of_sheet(summary, one)
        wounds.tell_of_wounds(play, before[who], None)


def _next_healing(state: State) -> int | None:
    times = (
        time
        for one in state.combatants.values()
        for time in (one.scratch_heals_at, one.healing_roll_at)
        if time is not None
    )
    return min(times, default=None)


def treatable(state: State, patient: Combatant, viewer: Viewer) -> list[Wound]:
    """Worst first. Of a foe, a player knows only the worst wound to try."""
    known = patient.wounds
    if viewer.sight(patient) < Sight.SHEET:
        worst = TRACK.worst(known)
        known = tuple(wound for wound in known if wound.level == worst)
    fresh = [
        wound
        for wound in known
        if wound.level in {"hurt", "very_hurt", "incapacitated"}
        and not wound.treated
        and state.setting.clock - wound.at <= MEDICINE_TIME
        and patient.status != "dead"
    ]
    return sorted(fresh, key=lambda wound: -TRACK.rank(wound.level))
