"""A group that flees or surrenders, and bringing it back."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import ClassVar

from combat.rules.engine.command import Command
from combat.rules.engine.events import Event, Line, Told
from combat.rules.engine.fields import Id
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.state import Combatant, GaveUp
from combat.rules.engine.viewer import is_unseen
from combat.rules.fudge.ladder import Ladder
from combat.rules.refusal import Refusal
from combat.rules.scenes.placement import find_places


class _OfSeveral(Event):
    """With a count, `who` is their group."""

    memorable = True
    verbs: ClassVar[tuple[str, str]]  # of one, and of several
    count: int = 1

    def line(self, ladder: Ladder) -> Line:
        if self.count == 1:
            return self.saying(self.verbs[0])
        return replace(self.saying(self.verbs[1]), who=f"{self.who} ×{self.count}")


class Fled(_OfSeveral, kind="fled"):
    verbs = "flees", "flee"


class Surrendered(_OfSeveral, kind="surrendered"):
    verbs = "surrenders", "surrender"


class CameBack(_OfSeveral, kind="came_back"):
    verbs = "is back", "are back"


def _group_of(play: AnyPlay, who: str, counts: Callable[[Combatant], bool]) -> list[Combatant]:
    """Those who are up in its group. A player's character decides for itself."""
    named = play.combatants[who]
    return [
        one
        for one in play.combatants.values()
        if one is named
        or (named.group and (one.group, one.sheet.side) == (named.group, named.sheet.side))
        if one.is_up and counts(one) and (one is named or not one.seat)
    ]


def _tell(play: AnyPlay, kind: type[_OfSeveral], some: Sequence[Combatant]) -> None:
    """Players count only those in sight."""

    def event(of: Sequence[Combatant]) -> Event:
        return kind(who=of[0].group if len(of) > 1 else of[0].name, count=len(of))

    seen = [one for one in some if not is_unseen(one)]
    play.told.append(Told(event(some), (), event(seen) if seen else None))


class _GiveUp(Command):
    """For `who` and the rest of its group. The fallen stay where they lie."""

    mark: ClassVar[GaveUp]
    event: ClassVar[type[_OfSeveral]]
    who: Id

    def run(self, play: AnyPlay) -> None:
        some = _group_of(play, self.who, lambda one: one.gave_up not in {self.mark, "fled"})
        if not some:
            named = play.combatants[self.who]
            raise Refusal(f"{named.group or named.name} has nobody left who could {self.do}.")
        for one in some:
            play.put(replace(one, gave_up=self.mark, at=None if self.mark == "fled" else one.at))
        if fight := play.fight:
            gone = {one.id for one in some}
            fight.members = tuple(who for who in fight.members if who not in gone)
        _tell(play, self.event, some)


class Flee(_GiveUp):
    do = "flee"
    mark = "fled"
    event = Fled


class Surrender(_GiveUp):
    do = "surrender"
    mark = "surrendered"
    event = Surrendered


class BringBack(Command):
    """Those of a group who gave up return to the floor, and to the fight if one is on."""

    do = "bring_back"
    plays = "anywhere"
    who: Id

    def run(self, play: AnyPlay) -> None:
        some = _group_of(play, self.who, lambda one: bool(one.gave_up))
        if not some:
            named = play.combatants[self.who]
            raise Refusal(f"{named.group or named.name} has nobody who fled or surrendered.")
        find_places(play, [play.put(replace(one, gave_up="")).id for one in some])
        if play.fight:
            play.fight.members += tuple(one.id for one in some if not one.is_bystander)
        _tell(play, CameBack, some)
