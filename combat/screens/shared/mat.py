"""The mat, in three layers: the floor, the reach of whoever may move, and the tokens.

All is in the game's own units. The page sets the view of it.
"""

from dataclasses import dataclass

from combat.rules.engine.condition import Status
from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.scene import Obstacle, Point
from combat.rules.engine.seen import AnySeen
from combat.rules.engine.seen_scene import SeenScene
from combat.rules.memo import memoized
from combat.screens.fragment import Fragment, region

_MOST_SQUARES = 60
_LONGEST_CAPTION = 16


@dataclass(frozen=True)
class ObstacleShape(Fragment):
    template = "table/mat/obstacle.html"
    is_svg = True
    number: int
    label: str
    shape: str
    at: Point
    width: float
    height: float


@dataclass(frozen=True)
class Floor(Fragment):
    template = "table/mat/floor.html"
    width: float
    height: float
    square: float  # of the grid
    picture: str
    obstacles: tuple[ObstacleShape, ...]


@dataclass(frozen=True)
class Token(Fragment):
    template = "table/mat/token.html"
    is_svg = True
    who: str
    name: str
    caption: str
    initials: str
    at: Point
    side: str
    status: Status
    is_hidden: bool

    @property
    def states(self) -> tuple[str, ...]:
        """Each is a class, and a word in the caption and for a screen reader."""
        fallen = () if self.status == "up" else (self.status,)
        return (*fallen, "hidden") if self.is_hidden else fallen


@dataclass(frozen=True)
class Tokens(Fragment):
    template = "table/mat/tokens.html"
    tokens: tuple[Token, ...]


@dataclass(frozen=True)
class Reach(Fragment):
    """How far the seat could now move whoever has the turn."""

    template = "table/mat/reach.html"
    who: str
    at: Point
    radius: float
    is_borrowed: bool  # a player's, shown to the GM


@dataclass(frozen=True)
class Placeable(Fragment):
    """The tokens that the seat may put anywhere."""

    template = "table/mat/placeable.html"
    combatants: tuple[str, ...]


def shared_fragments(seen: AnyPerception) -> tuple[Fragment, ...]:
    if seen.mat is None:
        return region("mat"), region("mat-pieces")
    tokens = tuple(_token(one, one.at) for one in seen.combatants.values() if one.at)
    return (
        region("mat", _floor(seen.mat, seen.game.scale.token_size)),
        region("mat-pieces", Tokens("mat-tokens", tokens)),
    )


def own_fragments(seen: AnyPerception) -> tuple[Fragment, ...]:
    return region("mat-mover", _reach(seen)), Placeable("mat-placeable", _placeable(seen))


@memoized
def _floor(mat: SeenScene, square: float) -> Floor:
    while max(mat.width, mat.height) > square * _MOST_SQUARES:
        square *= 5
    obstacles = tuple(map(_shape, mat.obstacles))
    return Floor("mat-floor", float(mat.width), float(mat.height), square, mat.picture, obstacles)


@memoized
def _shape(one: Obstacle) -> ObstacleShape:
    name, at = f"obstacle-{one.id}", (one.x, one.y)
    return ObstacleShape(name, one.id, one.label, one.shape, at, one.width, one.height)


@memoized
def _token(one: AnySeen, at: Point) -> Token:
    caption, initials = _shortened(one.name)
    return Token(
        id=f"token-{one.id}",
        who=one.id,
        name=one.name,
        caption=caption,
        initials=initials,
        at=at,
        side=one.side,
        status=one.status,
        is_hidden=bool(one.hidden),
    )


def _shortened(name: str) -> tuple[str, str]:
    """A caption and initials. Both keep the number that tells one of a crowd from the next."""
    words = name.split()
    number = words.pop() if len(words) > 1 and words[-1].isdecimal() and len(words[-1]) < 4 else ""
    last = number or (words[-1][0] if len(words) > 1 else "")
    caption, room = " ".join(words), _LONGEST_CAPTION - len(number)
    if len(caption) > room:
        caption = caption[: room - 1].rstrip() + "…"
    return f"{caption} {number}".strip(), (words[0][0] + last).upper()[-3:]


def _reach(seen: AnyPerception) -> Reach | None:
    one = seen.current
    if not (one and one.at) or (radius := seen.reach(one)) is None:
        return None
    return Reach("mat-range", one.id, one.at, radius, is_borrowed=not seen.plays(one))


def _placeable(seen: AnyPerception) -> tuple[str, ...]:
    on_mat = (one for one in seen.controlled if one.at)
    if seen.viewer.is_gm:
        return tuple(one.id for one in on_mat)
    return tuple(one.id for one in on_mat if one.is_up and one.id not in seen.fighting)
