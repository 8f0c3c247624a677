"""Marking and clearing the boxes of a wound track."""

from collections.abc import Iterable
from dataclasses import replace

from combat.rules.engine.command import Command
from combat.rules.engine.condition import Status
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import Id, Name, OptionalName
from combat.rules.engine.play import AnyPlay, AnyState
from combat.rules.engine.state import Combatant
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.track import DEAD, Wound, wound_label
from combat.rules.refusal import Refusal


class Wounded(Event, kind="wounded"):
    rule = "wounds"
    dealt: str
    landed: str
    part: str = ""

    def line(self, ladder: Ladder) -> Line:
        dealt, landed = wound_label(self.dealt), wound_label(self.landed)
        overflow = "" if dealt == landed else f"{dealt}, but those boxes are full"
        where = f" ({self.part})" if self.part else ""
        return self.saying("is wounded", landed + where, "bad", overflow)


class Looks(Event, kind="looks"):
    """All that players learn of a foe's wounds."""

    rule = "wounds"
    worst: str = ""

    def line(self, ladder: Ladder) -> Line:
        if not self.worst:
            return self.saying("looks unhurt")
        return self.saying("now looks", wound_label(self.worst), "bad")


class Mended(Event, kind="mended"):
    rule = "wounds"
    level: str
    cause: str = ""  # a power or a condition

    def line(self, ladder: Ladder) -> Line:
        how = f"healed by {self.cause}" if self.cause else "taken off"
        return self.saying(f"has a wound {how}: {wound_label(self.level)}")


class StatusChanged(Event, kind="status_changed"):
    rule = "wounds"
    status: Status

    def line(self, ladder: Ladder) -> Line:
        if self.status == "up":
            return self.saying("is back up", tone="good")
        return self.saying(f"is {self.status}", tone="bad")


def set_wounds(
    play: AnyPlay, who: str, wounds: Iterable[Wound], *, dead: bool | None = None
) -> Combatant:
    """The one way in which wounds change, so that the status always follows from them."""
    before = play.combatants[who]
    wounds = tuple(wounds)
    is_dead = before.status == "dead" if dead is None else dead
    track = play.game.ruleset.track
    knocked_out = before.knocked_out and track.scratches(wounds) >= track.scratches(before.wounds)
    disabled = knocked_out or track.is_disabling(track.worst(wounds))
    fights_on = before.fights_on and disabled
    status = "dead" if is_dead else "down" if disabled and not fights_on else "up"
    play.put(
        replace(before, wounds=wounds, status=status, fights_on=fights_on, knocked_out=knocked_out)
    )
    play.game.wounds.after_wounds(play, before)
    after: Combatant = play.combatants[who]
    return after


def mark_wound(play: AnyPlay, who: str, level: str, part: str = "", kind: str = "") -> Wound:
    """Mark one box without a word, and return the wound as it landed."""
    one, track = play.combatants[who], play.game.ruleset.track
    landed = track.landing(level, one.wounds, one.sheet.wound_boxes)
    wound = Wound(landed, play.setting.clock, part, kind)
    wound = play.game.wounds.place_wound(play, who, wound)
    if one.fights_on and track.is_disabling(landed):
        play.put(replace(play.combatants[who], fights_on=False))
    if landed == DEAD:
        set_wounds(play, who, one.wounds, dead=True)
    else:
        set_wounds(play, who, (*one.wounds, wound))
    return wound


def without(wounds: Iterable[Wound], gone: Wound) -> list[Wound]:
    left = list(wounds)
    left.remove(gone)
    return left


def tell_of_wounds(play: AnyPlay, before: Combatant, event: Event | None) -> None:
    """Tell of a change to a track. Of a foe, players learn only the worst wound and the status."""
    after = play.combatants[before.id]
    if event:
        cover = Looks(who=after.name, worst=play.game.ruleset.track.worst(after.wounds) or "")
        play.tell_of_sheet(event, after, cover=None if after.status == "dead" else cover)
    if after.status != before.status:
        play.tell(StatusChanged(who=after.name, status=after.status), after)


def inflict(play: AnyPlay, who: str, level: str, part: str = "", kind: str = "") -> Wound:
    """Wound someone, and tell of it."""
    before = play.combatants[who]
    wound = mark_wound(play, who, level, part, kind)
    told = Wounded(who=before.name, dealt=level, landed=wound.level, part=wound.part)
    tell_of_wounds(play, before, told)
    return wound


def land(play: AnyPlay, who: str, level: str, part: str = "", kind: str = "") -> Wound:
    """Mark a wound that has been told of already, adding only an overflow, a part or a fall."""
    before = play.combatants[who]
    wound = mark_wound(play, who, level, part, kind)
    if wound.level != level or wound.part:
        told = Wounded(who=before.name, dealt=level, landed=wound.level, part=wound.part)
        # An overflow that makes a foe look worse is there for all to see.
        worst = play.game.ruleset.track.worst(play.combatants[who].wounds)
        shows = level != wound.level == worst != play.game.ruleset.track.worst(before.wounds)
        cover = Looks(who=before.name, worst=wound.level) if shows else None
        play.tell_of_sheet(told, before, cover=cover)
    tell_of_wounds(play, before, None)
    return wound


def why_not_up(one: Combatant) -> str | None:
    return None if one.status == "up" else f"{one.name} is {one.status}."


def why_not_alive(one: Combatant) -> str | None:
    return why_not_up(one) if one.status == "dead" else None


def why_not_target(state: AnyState, who: str) -> str | None:
    one = state.combatants[who]
    sits_out = state.fight and not state.is_fighting(who)
    return why_not_alive(one) or (f"{one.name} is not in this fight." if sits_out else None)


def why_not_harm(one: Combatant) -> str | None:
    return f"{one.name} is already dead." if one.status == "dead" else None


class GiveWound(Command):
    do = "wound"
    plays = "anywhere"
    who: Id
    level: Name
    part: OptionalName = ""
    type: OptionalName = ""

    def run(self, play: AnyPlay) -> None:
        level = play.game.ruleset.wound_level(self.level)
        if reason := why_not_harm(play.combatants[self.who]):
            raise Refusal(reason, "who")
        wound = inflict(play, self.who, level, self.part, self.type)
        play.game.wounds.after_blows(play, self.who, [(level, wound.level)])


class Heal(Command):
    """Take off the latest wound of a level. The level `dead` brings someone back."""

    do = "heal"
    plays = "anywhere"
    who: Id
    level: Name
    part: OptionalName = ""

    def run(self, play: AnyPlay) -> None:
        level, before = play.game.ruleset.wound_level(self.level), play.combatants[self.who]
        such = [w for w in before.wounds if w.level == level and self.part in {"", w.part}]
        if level == DEAD and before.status == "dead":
            set_wounds(play, self.who, before.wounds, dead=False)
        elif such:
            set_wounds(play, self.who, without(before.wounds, such[-1]))
        else:
            raise Refusal(f"{before.name} has no such wound: {wound_label(level)}.", "level")
        tell_of_wounds(play, before, Mended(who=before.name, level=level))


class FightOn(Command):
    """Let someone who is down keep going, until the next wound that would put them down."""

    do = "fight_on"
    plays = "anywhere"
    who: Id
    fights_on: bool = True

    def run(self, play: AnyPlay) -> None:
        before = play.combatants[self.who]
        play.put(replace(before, fights_on=self.fights_on))
        if set_wounds(play, self.who, before.wounds).status == before.status:
            raise Refusal(f"That changes nothing: {before.name} is {before.status}.")
        tell_of_wounds(play, before, None)
