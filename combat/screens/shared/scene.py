"""The scene as it is drawn: its floor, its tokens, and what the seat may move.

All is in the game's own units. The page sets the view of it: see static/js/scene/.
"""

from combat.rules.engine.condition import Status
from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.scene import Fog, Grid, Label, Obstacle, Point
from combat.rules.engine.seen import AnySeen
from combat.rules.engine.seen_scene import SeenScene
from combat.rules.fudge.track import Track
from combat.rules.memo import memoized
from combat.rules.scenes.geometry.known_walls import KnownObstacle
from combat.rules.scenes.mat import moves_locked
from combat.rules.scenes.tokens import LockMoves
from combat.screens.fragment import Fragment, region
from combat.screens.payload import Payload, command
from combat.screens.shared.condition_words import in_brief, time_left
from combat.screens.shared.face import face_of
from combat.screens.shared.scene_fog import fog_layers
from combat.screens.shared.scene_layers import Layer, written
from combat.screens.shared.scene_walls import wall_layer

_MOST_SQUARES = 60  # of a grid that nobody has set
_LONGEST_CAPTION = 16
_SIDES = {"heroes": "hero", "foes": "foe", "bystanders": "bystander"}
_STATE_WORDS = {"last-seen": "last seen here", "unseen": "out of their sight"}


class ObstacleShape(Fragment):
    template = "table/scene/obstacle.html"
    is_svg = True
    obstacle: Obstacle

    @property
    def known_part(self) -> str:
        """As a path from its corner, if the fog hides the rest."""
        one = self.obstacle
        parts = one.parts if isinstance(one, KnownObstacle) else ()
        return "".join(
            f"M{' '.join(written(x - one.x, y - one.y) for x, y in part)}z" for part in parts
        )


class FloorLabel(Fragment):
    template = "table/scene/label.html"
    is_svg = True
    label: Label


class Floor(Fragment):
    template = "table/scene/floor.html"
    scene: str
    width: float
    height: float
    picture: str
    has_picture: bool  # under fog, players have it as tiles
    is_whole: bool  # the GM's
    fog: Fog
    sight: float | None
    grid: Grid
    square: float
    entrance: Point | None
    obstacles: Layer
    outlines: tuple[Fragment, ...]  # of the fog
    walls: Layer | None  # None if nothing is ever in the way
    tall: Layer | None  # obstacles that are drawn over the fog, since nobody sees into them
    labels: Layer


class Token(Fragment):
    template = "table/scene/token.html"
    who: str
    name: str
    caption: str
    number: str  # that tells one of a crowd from the next
    face: str
    at: Point
    size: float
    side: str
    status: Status
    gave_up: str
    concealment: str  # hidden, last-seen, unseen, or nothing
    wound: str
    wound_rank: int  # 0 if it is unhurt
    conditions: tuple[str, ...]
    conditions_in_brief: tuple[str, ...]
    may_join: bool  # the fight, from the GM's menu

    @property
    def states(self) -> tuple[str, ...]:
        """Each is a class."""
        fallen = "" if self.status == "up" else self.status
        return tuple(filter(None, (fallen or self.gave_up, self.concealment)))

    @property
    def _state_words(self) -> list[str]:
        return [_STATE_WORDS.get(state, state) for state in self.states]

    @property
    def about(self) -> str:
        """All that its look says, for a screen reader."""
        words = (_SIDES[self.side], self.wound, *self.conditions_in_brief, *self._state_words)
        return ", ".join(filter(None, words))

    @property
    def note(self) -> str:
        return _cut(", ".join((*self._state_words, *self.conditions)), _LONGEST_CAPTION + 4)


class Tokens(Fragment):
    template = "table/scene/tokens.html"
    tokens: tuple[Token, ...] = ()


class Lock(Fragment):
    """The GM's switch, or the reason that players are given."""

    template = "table/scene/lock.html"
    is_locked: bool = False
    switch: Payload | None = None
    reason: str = ""


class Moves(Fragment):
    """Whom the seat could move on their turn, and whom it may put anywhere."""

    template = "table/scene/moves.html"
    placeable: tuple[str, ...] = ()  # "*" is everyone
    mover: str = ""
    reach: float = 0
    is_borrowed: bool = False  # the mover is a player's, shown to the GM


def shared_fragments(seen: AnyPerception) -> tuple[Fragment, ...]:
    if seen.mat is None:
        return region("scene-ground"), Tokens("scene-tokens"), Lock("scene-lock")
    track = seen.game.ruleset.track
    places = ((one, one.at or one.last_seen) for one in seen.combatants.values())
    tokens = tuple(_token(one, at, track, _may_join(seen, one)) for one, at in places if at)
    return (
        region("scene-ground", _floor(seen.mat, seen.game.scale.token_size, seen.viewer.is_gm)),
        Tokens("scene-tokens", tokens),
        _lock(seen, is_locked=seen.mat.is_locked),
    )


def own_fragments(seen: AnyPerception) -> tuple[Fragment, ...]:
    if seen.mat is None or (seen.mat.is_locked and not seen.viewer.is_gm):
        return (Moves("scene-moves"),)
    free = (one.id for one in seen.controlled if one.is_up and one.id not in seen.fighting)
    placeable, one = ("*",) if seen.viewer.is_gm else tuple(free), seen.current
    if not (one and one.at) or (reach := seen.reach(one)) is None:
        return (Moves("scene-moves", placeable),)
    return (Moves("scene-moves", placeable, one.id, reach, is_borrowed=not seen.plays(one)),)


def _lock(seen: AnyPerception, *, is_locked: bool) -> Lock:
    if seen.viewer.is_gm:
        return Lock("scene-lock", is_locked, command(LockMoves, locked=not is_locked))
    return Lock("scene-lock", is_locked, reason=moves_locked(seen.game) if is_locked else "")


@memoized
def _floor(scene: SeenScene, square: float, is_gm: bool) -> Floor:
    while max(scene.width, scene.height) > square * _MOST_SQUARES and not scene.grid.snap:
        square *= 5
    is_fogged = scene.fog != "off"
    under, over = list[Fragment](), list[Fragment]()
    for one in scene.obstacles:
        layer = over if is_fogged and one.kind == "tall" else under
        layer.append(ObstacleShape(f"obstacle-{one.id}", one))
    has_walls = bool(scene.walls.lines.rows or scene.walls.doors)
    has_cover = any(one.kind != "scenery" for one in scene.obstacles)
    labels = tuple(FloorLabel(f"floor-label-{one.id}", one) for one in scene.labels)
    return Floor(
        id="scene-floor",
        scene=scene.id,
        width=float(scene.width),
        height=float(scene.height),
        picture="" if is_fogged and not is_gm else scene.picture,
        has_picture=bool(scene.picture),
        is_whole=is_gm,
        fog=scene.fog,
        sight=scene.sight,
        grid=scene.grid,
        square=scene.grid.size or square,
        entrance=scene.entrance,
        obstacles=Layer("scene-obstacles", tuple(under)),
        outlines=fog_layers(scene, is_gm=is_gm),
        walls=wall_layer(scene.walls) if has_walls or is_fogged or has_cover else None,
        tall=Layer("scene-tall", tuple(over)) if is_fogged else None,
        labels=Layer("scene-labels", labels),
    )


def _may_join(seen: AnyPerception, one: AnySeen) -> bool:
    return seen.viewer.is_gm and seen.is_fight and one.is_up and one.id not in seen.fighting


def _concealment(one: AnySeen) -> str:
    if one.at is None:
        return "last-seen"
    if one.hidden:
        return "hidden"
    return "" if one.is_in_sight else "unseen"


@memoized
def _token(one: AnySeen, at: Point, track: Track, may_join: bool) -> Token:
    stem, _, last = one.name.rpartition(" ")
    number = last if stem and last.isdecimal() and len(last) < 4 else ""
    caption = _cut(stem if number else one.name, _LONGEST_CAPTION - len(number))
    wound = None if one.is_dead else one.worst_wound
    return Token(
        id=f"token-{one.id}",
        who=one.id,
        name=one.name,
        caption=f"{caption} {number}".strip(),
        number=number,
        face=face_of(one).url,
        at=at,
        size=one.size,
        side=one.side,
        status=one.status,
        gave_up=one.gave_up,
        concealment=_concealment(one),
        wound=track.label(wound) if wound else "",
        wound_rank=track.rank(wound) + 1 if wound else 0,
        conditions=tuple(f"{each.name} {time_left(each)}".rstrip() for each in one.conditions),
        conditions_in_brief=tuple(map(in_brief, one.conditions)),
        may_join=may_join,
    )


def _cut(text: str, room: int) -> str:
    return text if len(text) <= room else text[: room - 1].rstrip() + "…"
