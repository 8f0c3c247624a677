"""What attacks and powers came to: who was wounded, who fell, and by whose hand."""

from collections import defaultdict, deque
from collections.abc import Collection
from typing import NamedTuple

from combat.exchange.story.prose import Prose, named
from combat.rules.commands.conditions import ConditionBegan
from combat.rules.commands.pulled_blows import KnockedOut
from combat.rules.commands.wounds import Looks, Mended, StatusChanged, Wounded
from combat.rules.engine.attack_event import AttackEvent
from combat.rules.engine.events import Event, Line
from combat.rules.fudge.track import Track, wound_label
from combat.rules.powers.effects import Pushed
from combat.rules.powers.landing import PowerEvent
from combat.rules.powers.resisting import Resisted
from combat.rules.words import listed

_KNOCKED_OUT = "knocked out"
_WOUNDS = "wounds {}"
_FELLING = {"dead": "kills {}", _KNOCKED_OUT: "knocks out {}"}


def _effect(event: ConditionBegan | Pushed | Mended) -> str:
    if isinstance(event, ConditionBegan):
        return f"leaves {{}} {event.condition}"
    return "sends {} flying" if isinstance(event, Pushed) else "heals {}"


class _Fall(NamedTuple):
    status: str
    doer: str
    among: dict[str, None]  # the names in the sentence that tells it


class Blows:
    """Each game has its own events for wounds, so they are read by the names of their fields."""

    def __init__(self, prose: Prose, track: Track) -> None:
        self._prose, self._track = prose, track
        self._opponents: dict[str, dict[str, None]] = defaultdict(dict)
        self._wounds: dict[str, list[str]] = defaultdict(list)
        self._falls: dict[str, _Fall] = {}
        self._powers: dict[str, str] = {}  # "Doc's Bolt", by "Bolt"
        self.begin_entry()

    def begin_entry(self) -> None:
        """A blow accounts only for what the same command brought about."""
        self._power = ""
        self._struck_by: dict[str, str] = {}
        self._softened: set[str] = set()

    def take(self, event: Event, line: Line) -> bool:
        """Whether that is all there is to tell of it."""
        fields = vars(event)
        match event:
            case AttackEvent():
                self._attack(event)
            case PowerEvent():
                self._use_power(event, line, fields.get("power") or fields.get("hex", "power"))
            case Resisted():
                self._power = "" if event.shaking_off else self._powers.get(event.what, "")
            case ConditionBegan() | Pushed() | Mended() if self._power:
                if event.who not in self._falls or isinstance(event, Mended):
                    self._credit(self._power, _effect(event), event.who)
            case Wounded() | Looks():
                self._wound(event.who, fields.get("landed") or fields["worst"], self._power)
            case StatusChanged() | KnockedOut():
                self._change_status(event.who, fields.get("status", _KNOCKED_OUT))
            case _ if {"cause", "wound"} <= fields.keys():
                cause = fields["cause"]
                self._wound(event.who, fields["wound"], self._powers.get(cause, cause))
            case _:
                if {"was", "now"} <= fields.keys():
                    self._soften(event.who, fields["was"], fields["now"])
                return False
        return True

    def _attack(self, event: AttackEvent) -> None:
        self._power, fields = "", vars(event)
        self._opponents[event.who][event.target] = None
        self._opponents[event.target][event.who] = None
        if event.hit:
            self._struck_by[event.target] = event.who
            if fields.get("blow", "full") == "full":
                self._wound(event.target, fields.get("wound"), "")

    def _use_power(self, event: PowerEvent, line: Line, name: str) -> None:
        """One that is only words is told if it worked, since the GM saw to the rest."""
        self._power = self._powers[name] = f"{event.who}'s {name}"
        if line.detail and line.tone != "bad":
            self._prose.deeds_of(self._power).otherwise = f"{event.who} {line.text}"

    def _credit(self, doer: str, verb: str, whom: str) -> dict[str, None]:
        among = self._prose.deeds_of(doer).done.setdefault(verb, {})
        among[whom] = None
        return among

    def _wound(self, who: str, level: str | None, doer: str) -> None:
        if level and level in self._track.labels:
            self._wounds[who].append(level)
        if level and doer:
            self._struck_by[who] = doer
            if who not in self._falls:
                self._credit(doer, _WOUNDS, who)

    def _soften(self, who: str, was: object, now: object) -> None:
        self._softened.add(who)
        if was in self._wounds[who]:
            self._wounds[who].remove(str(was))
        self._wound(who, str(now), "")

    def _change_status(self, who: str, status: str) -> None:
        doer, before = self._struck_by.get(who, ""), self._falls.pop(who, None)
        if before and before.status == _KNOCKED_OUT and status == "down":
            self._falls[who] = before
            return
        if before and (who in self._softened or status == _KNOCKED_OUT):
            before.among.pop(who, None)
            doer = before.doer
        if status == "up":
            escape = f"{who} only just stays standing"
            self._prose.say(escape if who in self._softened else f"{who} gets back up")
        elif doer:
            self._prose.deeds_of(doer).done.get(_WOUNDS, {}).pop(who, None)
            among = self._credit(doer, _FELLING.get(status, "brings down {}"), who)
            self._falls[who] = _Fall(status, doer, among)
        else:
            several = self._prose.count_in([who], f"is {status}", f"are {status}")
            self._falls[who] = _Fall(status, "", several.names)

    def sides(self, heroes: Collection[str]) -> str:
        """Events hold only names, so whoever traded blows with one side is put on the other."""
        is_ours = {name: True for name in self._opponents if name in heroes}
        waiting = deque(is_ours)
        for first in self._opponents:
            if not waiting and first not in is_ours:
                is_ours[first] = True
                waiting.append(first)
            while waiting:
                name = waiting.popleft()
                met = [other for other in self._opponents[name] if other not in is_ours]
                is_ours |= dict.fromkeys(met, not is_ours[name])
                waiting += met
        ours = [name for name, is_one in is_ours.items() if is_one]
        theirs = sorted(name for name, is_one in is_ours.items() if not is_one)
        if not theirs:
            return f"{named(ours)} come to blows" if len(ours) > 1 else ""
        return f"{named(ours)} fight{'s' * (len(ours) == 1)} {named(theirs)}"

    def toll(self) -> str:
        """The worst wound of each who is still standing. The lightest kind is no news."""
        hurt: dict[str, list[str]] = {level: [] for level in reversed(self._track.levels[1:])}
        for who, levels in self._wounds.items():
            if levels and who not in self._falls:
                hurt.get(max(levels, key=self._track.rank), []).append(who)
        each = [f"{named(names)} ({wound_label(level)})" for level, names in hurt.items() if names]
        verb = "are" if sum(map(len, hurt.values())) > 1 else "is"
        return f"{listed(each)} {verb} wounded" if each else ""
