"""Body parts, and the Deep wounds that sit on them."""

from collections.abc import Iterable
from dataclasses import replace

from combat.rules.commands import wounds
from combat.rules.engine.command import Command
from combat.rules.engine.events import Event
from combat.rules.engine.fields import Id, Name
from combat.rules.engine.viewer import Sight, Viewer
from combat.rules.fudge.track import Wound
from combat.rules.refusal import Refusal
from combat.rules.toys.attacks.reactions import OptionalDamageType
from combat.rules.toys.repairs.under_way import set_work
from combat.rules.toys.ruleset import DEEP, TRACK
from combat.rules.toys.state import Combatant, Play
from combat.rules.words import listed, quoted


class WoundMoved(Event, kind="toys.wound_moved"):
    says = "has a Deep wound moved from the {was} to the {now}"
    rule = "wounds"
    was: str
    now: str


def part_of(one: Combatant, written: str, field: str = "part") -> str:
    if part := one.sheet.part(written):
        return part
    known = listed(one.sheet.parts, "or")
    raise Refusal(f"{one.name} has no part called {quoted(written)}. Use {known}.", field)


def involved(one: Combatant, trait: str, ticked: Iterable[str] = ()) -> frozenset[str]:
    """The parts that a roll involves: its skill's, and any that the roller adds."""
    used = frozenset(one.sheet.parts_used(trait))
    return used.union(part_of(one, part, "parts") for part in ticked) if ticked else used


def hurt_parts(one: Combatant) -> dict[str, int]:
    """How many Deep wounds are on each part that has any."""
    parts = [wound.part for wound in one.wounds if wound.level == DEEP]
    return {part: parts.count(part) for part in parts} if parts else {}


def penalty(deep_wounds: int) -> int:
    """To a roll that involves the parts that they are on."""
    return -deep_wounds


def known_wounds(one: Combatant, viewer: Viewer) -> tuple[Wound, ...]:
    """Of a foe, a player knows only that it has one wound of its worst level."""
    if viewer.sight(one) >= Sight.SHEET:
        return one.wounds
    worst = TRACK.worst(one.wounds)
    return (Wound(worst),) if worst else ()


def place_wound(play: Play, who: str, wound: Wound) -> Wound:
    """Every Deep wound is on a part, and no other wound is."""
    sheet = play.combatants[who].sheet
    if wound.level != DEEP:
        return replace(wound, part="") if wound.part else wound
    return replace(wound, part=sheet.part(wound.part) or play.chance.pick(sheet.parts))


def refitted_wounds(one: Combatant) -> tuple[Wound, ...]:
    """A Deep wound whose part was edited away goes to the first that is listed."""
    return tuple(
        replace(w, part=one.sheet.part(w.part) or one.sheet.parts[0]) if w.level == DEEP else w
        for w in one.wounds
    )


class GiveWound(wounds.GiveWound):
    type: OptionalDamageType = ""

    def run(self, play: Play) -> None:
        if self.part:
            part_of(play.combatants[self.who], self.part)
        super().run(play)


class MoveWound(Command):
    do = "move_wound"
    plays = "anywhere"
    who: Id
    part: Name
    to: Name

    def run(self, play: Play) -> None:
        one = play.combatants[self.who]
        was, now = part_of(one, self.part), part_of(one, self.to, "to")
        if was not in hurt_parts(one):
            raise Refusal(f"{one.name} has no Deep wound on the {was}.", "part")
        if was == now:
            raise Refusal(f"That wound is on the {now} already.", "to")
        marked = list(one.wounds)
        at = max(index for index, wound in enumerate(marked) if wound.part == was)
        before, marked[at] = marked[at], replace(marked[at], part=now)
        wounds.set_wounds(play, self.who, marked)
        # It is the same wound, so whoever is mending it carries on.
        for who, work in play.fight.work.items() if play.fight else ():
            if (work.target, work.wound) == (self.who, before) and before not in marked:
                set_work(play, who, replace(work, wound=marked[at]))
        play.tell_of_sheet(WoundMoved(who=one.name, was=was, now=now), one)
