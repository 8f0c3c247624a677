"""What stands between an attacker and a target: light cover, heavy cover, or no line at all."""

from typing import NamedTuple

from combat.rules.engine.play import AnyState
from combat.rules.engine.scene import Obstacle, Point, Scene
from combat.rules.engine.state import Combatant
from combat.rules.memo import memoized
from combat.rules.scenes.geometry.barriers import Barrier, crossings, has_barriers, is_line_clear
from combat.rules.scenes.geometry.known_floor import is_known
from combat.rules.scenes.geometry.nearness import is_close

LIGHT, HEAVY = 1, 2
LEVELS = ("no cover", "light cover", "heavy cover")
NO_LINE = "no clear line"
_ARTICLES = ("a ", "an ", "the ")


class Cover(NamedTuple):
    level: int = 0
    given_by: str = ""  # empty if that lies in the fog
    is_blocked: bool = False
    is_stated: bool = False  # by the command, where the table could have worked it out

    def __str__(self) -> str:
        words = LEVELS[self.level]
        if self.is_stated:
            return f"{words}, as stated"
        return f"{words}: {self.given_by}" if self.given_by else words

    @property
    def remark(self) -> str:
        """Empty where there is nothing to say."""
        return str(self) if self.level or self.is_stated else ""


NO_COVER, BLOCKED = Cover(), Cover(is_blocked=True)


def _name(barrier: Barrier) -> str:
    """An obstacle's label as it reads in a sentence: "Trough" is "the trough"."""
    name = barrier.name
    if not isinstance(barrier.source, Obstacle) or "'" in name or "’" in name:
        return name
    name = name[0].lower() + name[1:] if name[1:].islower() else name
    return name if name.lower().startswith(_ARTICLES) else f"the {name}"


@memoized
def cover_between(floor: Scene, a: Point, b: Point, close: float, as_known: bool = False) -> Cover:
    """For a target at `b`. With `as_known`, what lies in the fog is taken not to be there."""
    is_fogged = floor.fog != "off"
    if not (as_known and is_fogged) and not is_line_clear(floor, a, b):
        return BLOCKED
    found = NO_COVER
    for barrier, at in crossings(floor, a, b):
        is_seen = not is_fogged or is_known(floor, at)
        if as_known and not is_seen:
            continue
        if barrier.kind not in {"low", "window"}:
            return BLOCKED
        if not is_close(a, barrier.source, close):
            level = HEAVY if barrier.kind == "low" and is_close(b, barrier.source, close) else LIGHT
            if (level, is_seen) >= (found.level, bool(found.given_by)):
                found = Cover(level, _name(barrier) if is_seen else "")
    return found


def is_worked_out(state: AnyState) -> bool:
    """Whether there is anything to work cover out from. If not, it is the players' to state.

    Fog counts, or players would learn whether it hides any wall.
    """
    floor = state.floor
    return floor is not None and (floor.fog != "off" or has_barriers(floor))


def cover_for(
    state: AnyState,
    one: Combatant,
    target: Combatant,
    close: float,
    stated: int | None = None,
    *,
    as_known: bool = False,
) -> Cover:
    """A stated level is used instead, but a blocked line stays blocked: that is for the GM."""
    floor = state.floor
    if not (floor and one.at and target.at and is_worked_out(state)):
        return Cover(stated) if stated else NO_COVER
    found = cover_between(floor, one.at, target.at, close, as_known)
    return found if stated is None else Cover(stated, "", found.is_blocked, is_stated=True)


def has_fog(state: AnyState) -> bool:
    floor = state.floor
    return floor is not None and floor.fog != "off"


def no_line(one: Combatant, target: Combatant) -> str:
    return f"{one.name} has no clear line to {target.name}."
