"""A Fudge point buys +1 on its owner's next roll, or lowers a wound just taken by a level."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from combat.rules.commands.wounds import (
    mark_wound,
    set_wounds,
    tell_of_wounds,
    why_not_alive,
    without,
)
from combat.rules.engine.command import OwnCommand
from combat.rules.engine.events import Event, Line
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.track import DEAD, Wound, wound_label
from combat.rules.plain_fudge.state import MOST_BOOST, Combatant, FreshWound, Play, State
from combat.rules.refusal import Refusal, refuse_if
from combat.rules.words import counted, signed

POINT = "Fudge point"


class Boosted(Event, kind="fudge.boosted"):
    rule = "fudge-points"
    points: int

    def line(self, ladder: Ladder) -> Line:
        outcome = f"{signed(self.points)} on the next roll"
        return self.saying(f"spends {counted(self.points, POINT)}", outcome)


class WoundLowered(Event, kind="fudge.wound_lowered"):
    rule = "fudge-points"
    points: int
    was: str
    now: str = ""

    def line(self, ladder: Ladder) -> Line:
        outcome = f"{wound_label(self.was)} → {wound_label(self.now) or 'no wound'}"
        return self.saying(f"spends {counted(self.points, POINT)}", outcome, "good")


def fresh_wound(state: State, one: Combatant) -> FreshWound | None:
    """It stays so until its bearer acts or its wounds change, and at most through next round."""
    fresh, rules = one.fresh_wound, one.sheet.ruleset
    if fresh is None or state.setting.clock > fresh.at + rules.round_seconds:
        return None
    marked = {DEAD} if one.status == "dead" else {wound.level for wound in one.wounds}
    return fresh if fresh.landed in marked and fresh.dealt in (*rules.track.levels, DEAD) else None


def _before(one: Combatant, fresh: FreshWound) -> list[Wound]:
    latest = [wound for wound in one.wounds if wound.level == fresh.landed][-1:]
    return without(one.wounds, *latest) if latest else list(one.wounds)


def _lowered(one: Combatant, fresh: FreshWound, points: int) -> str | None:
    track = one.sheet.ruleset.track
    rank = track.rank(fresh.dealt) - points
    return track.levels[rank] if rank >= 0 else None


def points_to_lower(one: Combatant, fresh: FreshWound) -> int:
    """More than one, if full boxes would push the lowered wound back up to where it is."""
    track, before, points = one.sheet.ruleset.track, _before(one, fresh), 1
    while level := _lowered(one, fresh, points):
        if track.landing(level, before, one.sheet.wound_boxes) != fresh.landed:
            break
        points += 1
    return points


def lowered_to(one: Combatant, fresh: FreshWound, points: int) -> str:
    """Where it would be marked then, if anywhere."""
    level, sheet = _lowered(one, fresh, points), one.sheet
    return (
        sheet.ruleset.track.landing(level, _before(one, fresh), sheet.wound_boxes) if level else ""
    )


class SpendPoint(OwnCommand):
    do = "spend_point"
    on: Literal["roll", "wound"] = "roll"
    points: Annotated[int, Field(ge=1, le=MOST_BOOST)] = 1

    def run(self, play: Play) -> None:
        one = play.combatants[self.who]
        if (left := one.sheet.fudge_points - self.points) < 0:
            raise Refusal(f"{one.name} has {counted(one.sheet.fudge_points, POINT)}.", "points")
        play.put(replace(one, sheet=one.sheet.edited({"fudge_points": left})))
        if self.on == "roll":
            self._boost(play, play.combatants[self.who])
        else:
            self._lower(play, play.combatants[self.who])

    def _boost(self, play: Play, one: Combatant) -> None:
        refuse_if(why_not_alive(one), "who")
        if one.boost + self.points > MOST_BOOST:
            raise Refusal(f"One roll takes at most {counted(MOST_BOOST, POINT)}.", "points")
        play.put(replace(one, boost=one.boost + self.points))
        play.tell_of_sheet(Boosted(who=one.name, points=self.points), one)

    def _lower(self, play: Play, one: Combatant) -> None:
        if (fresh := fresh_wound(play, one)) is None:
            raise Refusal(f"{one.name} has not just taken a wound.", "on")
        if self.points < (needed := points_to_lower(one, fresh)):
            cause = f"The boxes below are full, so that takes {counted(needed, POINT)}."
            raise Refusal(cause, "points")
        if self.points > (most := play.game.ruleset.track.rank(fresh.dealt) + 1):
            raise Refusal(f"That wound is gone for {counted(most, POINT)}.", "points")
        set_wounds(play, one.id, _before(one, fresh), dead=False)
        landed = ""
        if level := _lowered(one, fresh, self.points):
            landed = mark_wound(play, one.id, level).level
            lower = replace(fresh, dealt=level, landed=landed)
            play.put(replace(play.combatants[one.id], fresh_wound=lower))
        event = WoundLowered(who=one.name, points=self.points, was=fresh.landed, now=landed)
        tell_of_wounds(play, one, event)
