"""One line for all that a group did, made for each audience from the events that it is told."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from combat.rules.commands.fights import TurnEnded
from combat.rules.commands.wounds import StatusChanged, Wounded
from combat.rules.engine.events import Event, Line, Told
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.viewer import GM, PUBLIC, Viewer
from combat.rules.fudge.ladder import Ladder
from combat.rules.fudge.track import DEAD, wound_label
from combat.rules.groups.steps import LostTarget
from combat.rules.words import counted, listed

_MOST_NAMED = 3
_VERBS = {
    "move": ("moves", "move"),
    "draw": ("draws", "draw"),
    "reload": ("reloads", "reload"),
    "power": ("uses a power", "use powers"),
    "turn": ("turns to another target", "turn to another target"),
    "hold": ("holds back, its target down", "hold back, their target down"),
    "nothing": ("does nothing", "do nothing"),
}


@dataclass(frozen=True, kw_only=True)
class Toll:
    """What one target took."""

    name: str
    attacks: int = 0
    hits: int = 0
    wounds: tuple[str, ...] = ()
    status: str = ""  # if it fell

    @property
    def tally(self) -> str:
        wounds = Counter(wound_label(level) for level in self.wounds if level != DEAD)
        marks = (label if count == 1 else f"{label} ×{count}" for label, count in wounds.items())
        harm = ", ".join(filter(None, (*marks, self.status)))
        if not self.attacks:  # a power did it
            return harm
        return f"{self.hits} of {self.attacks} hit" + (f" ({harm})" if harm else "")


class GroupPlayed(Event, kind="group_played"):
    tone = "summary"
    count: int
    tolls: tuple[Toll, ...] = ()
    others: tuple[tuple[str, int], ...] = ()  # how many did each thing other than attack
    declared: str = ""  # the member whose action waits for the holders

    def line(self, ladder: Ladder) -> Line:
        names, many = [toll.name for toll in self.tolls if toll.attacks], self.count > 1
        at = listed(names) if len(names) <= _MOST_NAMED else counted(len(names), "target")
        text = f"attack{'s' * (not many)} {at}" if names else f"take{'s' * (not many)} a turn"
        others = ", ".join(
            f"{count} {_VERBS[kind][count > 1]}" for kind, count in self.others if kind in _VERBS
        )
        waiting = self.declared and f"{self.declared} waits for those who hold"
        each = () if self._is_one_target else (f"{t.name}: {t.tally}" for t in self.tolls)
        detail = ". ".join(filter(None, (*each, others, waiting)))
        line = self.saying(text, self._outcome(), detail=detail)
        return replace(line, who=f"{self.who} ×{self.count}" if many else self.who)

    @property
    def _is_one_target(self) -> bool:
        return len(self.tolls) == 1 and self.tolls[0].attacks > 0

    def _outcome(self) -> str:
        """A phone shows no more than this, so it names whoever fell."""
        if self._is_one_target:
            return self.tolls[0].tally
        hits, attacks = sum(t.hits for t in self.tolls), sum(t.attacks for t in self.tolls)
        fallen = (f"{toll.name} is {toll.status}" for toll in self.tolls if toll.status)
        return ", ".join((f"{hits} of {attacks} hit", *fallen) if attacks else fallen)


def _summary(play: AnyPlay, group: str, events: Iterable[Event]) -> GroupPlayed | None:
    tolls: dict[str, Toll] = {}
    did: dict[str, set[str]] = {}  # by member
    wounds: dict[str, list[str]] = {}  # by target
    declared = ""
    for event in events:
        deed = play.game.groups.deed(event)
        if deed and deed.kind == "harm":
            tolls.setdefault(event.who, Toll(name=event.who))
            wounds.setdefault(event.who, []).append(deed.wound or "")
        elif deed:
            did.setdefault(event.who, set()).add(deed.kind)
            declared = event.who if deed.kind == "declare" else ""
            if deed.kind == "attack":
                was = tolls.get(deed.target, Toll(name=deed.target))
                tolls[was.name] = replace(was, attacks=was.attacks + 1, hits=was.hits + deed.hit)
                wounds.setdefault(was.name, []).extend(filter(None, [deed.wound]))
        elif isinstance(event, LostTarget):
            did.setdefault(event.who, set()).add("turn" if event.target else "hold")
        elif isinstance(event, TurnEnded):
            did.setdefault(event.who, {"nothing"})
        elif isinstance(event, Wounded) and (taken := wounds.get(event.who)) is not None:
            # A blow has told of its wound already, and this says where that landed.
            if event.dealt in taken:
                taken.remove(event.dealt)
            taken.append(event.landed)
        elif isinstance(event, StatusChanged) and (toll := tolls.get(event.who)):
            tolls[event.who] = replace(toll, status=event.status)
    if not did:
        return None
    counts = Counter(kind for kinds in did.values() for kind in kinds)
    return GroupPlayed(
        who=group if len(did) > 1 else next(iter(did)),
        count=len(did),
        tolls=tuple(replace(toll, wounds=tuple(wounds[name])) for name, toll in tolls.items()),
        others=tuple((kind, counts[kind]) for kind in _VERBS if counts[kind]),
        declared=declared,
    )


def summarise(play: AnyPlay, group: str, since: int, *, least: int = 1) -> None:
    """Put a summary ahead of what was told `since`, where at `least` so many took part."""

    def heard_by(viewer: Viewer) -> GroupPlayed | None:
        events = (told.seen_by(viewer) for told in play.told[since:])
        summary = _summary(play, group, filter(None, events))
        return summary if summary and summary.count >= least else None

    if summary := heard_by(GM):
        play.told.insert(since, Told(summary, (), heard_by(PUBLIC)))
