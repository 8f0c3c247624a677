"""Scratches go when a fight ends, and a week of rest lowers any wound a level."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

from combat.rules.commands import fights
from combat.rules.commands.wounds import set_wounds, tell_of_wounds
from combat.rules.engine.events import Event, Line
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.track import Track, Wound, wound_label
from combat.rules.plain_fudge.state import Combatant, Play
from combat.rules.words import DAY, listed

WEEK = 7 * DAY


class Recovered(Event, kind="fudge.recovered"):
    rule = "healing"
    tone = "quiet"
    is_rest: bool = False
    left: tuple[str, ...] = ()  # its wounds now, worst first

    def line(self, ladder: Ladder) -> Line:
        left = listed(map(wound_label, self.left)) or "unhurt"
        if self.is_rest:
            return self.saying("mends with rest", left, "good")
        return self.saying("shrugs off the lightest wounds", left)


def after_rest(
    track: Track, wounds: Sequence[Wound], boxes: Mapping[str, int], clock: int
) -> list[Wound]:
    """Each counts its weeks from when it came to its level, and waits for a free box below."""
    left, now = list(wounds), min((wound.at for wound in wounds), default=0)
    while True:
        marked = track.counts(left)
        lower = dict(zip(track.levels[1:], track.levels, strict=False))
        due = [
            (wound.at, track.rank(wound.level), index)
            for index, wound in enumerate(left)
            if wound.at + WEEK <= clock
            and (wound.level not in lower or marked[lower[wound.level]] < boxes[lower[wound.level]])
        ]
        if not due:
            return left
        at, _, index = min(due)
        now = max(now, at + WEEK)
        if level := lower.get(left[index].level):
            left[index] = replace(left[index], level=level, at=now)
        else:
            del left[index]


def weeks_to_heal(
    track: Track, wounds: Sequence[Wound], boxes: Mapping[str, int], clock: int
) -> int:
    """Of rest from now, until no wound is left."""
    return next(n for n in count(1) if not after_rest(track, wounds, boxes, clock + n * WEEK))


def _recover(play: Play, one: Combatant, wounds: Sequence[Wound], *, is_rest: bool) -> None:
    if tuple(wounds) != one.wounds:
        track = play.game.ruleset.track
        set_wounds(play, one.id, wounds)
        left = sorted((wound.level for wound in wounds), key=track.rank, reverse=True)
        event = Recovered(who=one.name, is_rest=is_rest, left=tuple(left))
        if track.worst(wounds) == track.worst(one.wounds):  # so there is nothing for a foe to show
            play.tell_of_sheet(event, one)
            tell_of_wounds(play, one, None)
        else:
            tell_of_wounds(play, one, event)


def _wounded(play: Play) -> list[Combatant]:
    return [one for one in play.combatants.values() if one.wounds and one.status != "dead"]


def rest(play: Play) -> None:
    track, clock = play.game.ruleset.track, play.setting.clock
    for one in _wounded(play):
        _recover(
            play, one, after_rest(track, one.wounds, one.sheet.wound_boxes, clock), is_rest=True
        )


class EndFight(fights.EndFight):
    def run(self, play: Play) -> None:
        super().run(play)
        scratch = play.game.ruleset.track.levels[0]
        for one in _wounded(play):
            _recover(play, one, [w for w in one.wounds if w.level != scratch], is_rest=False)
            if (fresh := one.fresh_wound) and fresh.landed != scratch:
                play.put(replace(play.combatants[one.id], fresh_wound=fresh))
