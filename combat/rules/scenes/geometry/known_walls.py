"""Walls and obstacles as players know them. Nothing here follows from what lies in the fog."""

import hashlib
import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from combat.rules.engine.scene import DoorState, Obstacle, Patch, Point, Scene, Wall, WallKind
from combat.rules.memo import memoized
from combat.rules.scenes.geometry.barriers import Barriers, barriers
from combat.rules.scenes.geometry.clipping import SHORTEST, Segment, clipped, merged
from combat.rules.scenes.geometry.known_floor import patches_in, rim_width, shape_of, square_of
from combat.rules.scenes.geometry.layout import corners_of
from combat.rules.scenes.geometry.precision import (
    TOLERANCE,
    Floats,
    Indices,
    on_grid,
    polygons_in,
    tidied,
)

Kind = WallKind | int  # a door's is its index in the layout, since two doors are never merged
Piece = tuple[Kind, Segment]


@dataclass(frozen=True, kw_only=True)
class KnownWall:
    id: str
    start: Point
    end: Point
    kind: WallKind  # never `secret`
    state: DoorState | None = None  # a door's. Never `locked`: one learns that by trying it


@dataclass(frozen=True, kw_only=True)
class KnownObstacle(Obstacle):
    """If it is only partly known, `parts` outline what is, and the rest is a box round them."""

    parts: tuple[tuple[Point, ...], ...] = ()


class _Pieces(NamedTuple):
    """Of the walls on one patch."""

    whole: list[tuple[Kind, KnownWall]]
    cut: list[Piece]  # those that reach its border, and may go on in the next
    secret_doors: Indices
    still_secret: bytes  # which of those were


def _digest(*shape: object) -> str:
    return hashlib.blake2b(repr(shape).encode(), digest_size=6).hexdigest()


@lru_cache(maxsize=8192)
def _wall(kind: WallKind, segment: Segment) -> KnownWall:
    x, y, to_x, to_y = (math.floor(value * 1000 + 0.50371) / 1000 for value in segment)
    start, end = sorted([(x, y), (to_x, to_y)])
    state: DoorState | None = "closed" if kind == "door" else None
    return KnownWall(id=_digest(kind, start, end), start=start, end=end, kind=kind, state=state)


def _named(pieces: list[Piece]) -> list[tuple[Kind, KnownWall]]:
    return [(kind, _wall("door" if isinstance(kind, int) else kind, one)) for kind, one in pieces]


def _merged(every: Barriers, indices: Indices, segments: Floats) -> list[Piece]:
    pieces: list[Piece] = []
    for index, ends in zip(indices.tolist(), segments.reshape(-1, 4).tolist(), strict=True):
        kind: Kind = every.layout.barriers[index].kind
        if kind in {"door", "secret"}:
            kind = "wall" if every.is_secret[index] else index
        pieces.append((kind, tuple(ends)))
    return merged(pieces)


def _clip(every: Barriers, patch: Patch) -> _Pieces:
    layout, shape = every.layout, shape_of(patch)
    near = layout.tree.query(shape, "dwithin", TOLERANCE)
    near = near[layout.is_wall[near]]
    which, segments = clipped(layout.drawn[near], shape)
    left, top, right, bottom = square_of(patch)
    whole, cut, margin = list[Piece](), list[Piece](), 3 * SHORTEST
    for piece in _merged(every, near[which], segments):
        x, y, to_x, to_y = piece[1]
        room = min(x - left, to_x - left, y - top, to_y - top)
        room = min(room, right - x, right - to_x, bottom - y, bottom - to_y)
        (whole if room > margin else cut).append(piece)
    secret = near[layout.kinds[near] == "secret"]
    return _Pieces(_named(whole), cut, secret, every.is_secret[secret].tobytes())


def _on_known_floor(every: Barriers, known: tuple[Patch, ...]) -> list[tuple[Kind, KnownWall]]:
    kept, walls, cut = every.layout.cache("pieces", 1200), [], []
    for patch in known:
        one: _Pieces | None = kept.get((patch.id, patch.outline))
        if one is None or every.is_secret[one.secret_doors].tobytes() != one.still_secret:
            one = kept[patch.id, patch.outline] = _clip(every, patch)
        walls += one.whole
        cut += one.cut
    return walls + _named(merged(cut))


def _all_closed(floor: Scene) -> list[tuple[Kind, KnownWall]]:
    """In order of place, with every door closed, so that opening one changes nothing here."""
    every, known = barriers(floor), None if floor.fog == "off" else floor.known
    kept, key = every.layout.cache("known walls", 8), (known, every.is_secret.tobytes())
    walls: list[tuple[Kind, KnownWall]] | None = kept.get(key)
    if walls is None:
        if known is None:
            indices = np.flatnonzero(every.layout.is_wall)
            walls = _named(_merged(every, indices, every.layout.drawn[indices]))
        else:
            walls = _on_known_floor(every, known)
        walls.sort(key=lambda one: (one[1].start, one[1].end, one[1].kind))
        kept[key] = walls
    return walls


@memoized
def _known(floor: Scene) -> tuple[tuple[KnownWall, ...], dict[str, Wall]]:
    every, walls, doors = barriers(floor), dict[str, KnownWall](), dict[str, Wall]()
    for kind, wall in _all_closed(floor):
        if not isinstance(kind, int):
            walls[wall.id] = wall
        # Of two doors in one place, players are shown the one that is in their way.
        elif every.stands[kind] or wall.id not in walls:
            walls[wall.id] = wall if every.stands[kind] else replace(wall, state="open")
            if isinstance(door := every.layout.barriers[kind].source, Wall):
                doors[wall.id] = door
    return tuple(walls.values()), doors


def known_walls(floor: Scene, close: float) -> tuple[KnownWall, ...]:
    """Cut to the known floor itself, without its rim. With fog off, all of them."""
    return _known(floor)[0] if floor.walls else ()


def door_behind(floor: Scene, close: float, public_id: str) -> Wall | None:
    """The door that players know by that id. The GM's id will do too, if they know the door."""
    doors = _known(floor)[1] if floor.walls else {}
    return doors.get(public_id) or next(
        (one for one in doors.values() if one.id == public_id), None
    )


@lru_cache(maxsize=1024)
def _known_part(one: Obstacle, patches: tuple[Patch, ...], close: float) -> KnownObstacle | None:
    shape, rim = on_grid(shapely.Polygon(corners_of(one))), rim_width(close)
    known = shapely.union_all([shape_of(patch) for patch in patches])
    # One that only leans on the far side of a seen wall is not seen.
    is_tall = one.kind == "tall"
    if shape.is_empty or (known & shape.buffer(TOLERANCE if is_tall else -TOLERANCE)).is_empty:
        return None
    said = KnownObstacle(**vars(one) | {"id": 0})
    if not (loose := known.buffer(TOLERANCE)).covers(shape.boundary if is_tall else shape):
        if is_tall:  # nobody sees into it, so its seen face is given some depth, within the rim
            known |= (shape.boundary & loose).buffer(rim - TOLERANCE, quad_segs=2)
        if (part := tidied(on_grid(shape & known))).is_empty:
            return None
        x, y, right, bottom = part.bounds
        parts = tuple(
            tuple((at[0], at[1]) for at in piece.exterior.coords[:-1])
            for piece in polygons_in(part)
        )
        width, height = round(right - x, 4), round(bottom - y, 4)
        said = replace(said, shape="box", x=x, y=y, width=width, height=height, parts=parts)
    return replace(said, id=int(_digest(said), 16))


@memoized
def known_obstacles(floor: Scene, close: float) -> tuple[KnownObstacle, ...]:
    """With fog off, all of them, under their own ids."""
    if floor.fog == "off":
        return tuple(KnownObstacle(**vars(one)) for one in floor.obstacles)
    known = set()
    for one in floor.obstacles:
        box = (one.x, one.y, one.x + one.width, one.y + one.height)
        if patches := patches_in(floor, box, rim_width(close)):
            known.add(_known_part(one, tuple(patches), close))
    # The largest first, so that what lies on a rug is drawn over it.
    return tuple(sorted(filter(None, known), key=lambda one: (-one.width * one.height, one.id)))
