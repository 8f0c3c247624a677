"""Walls and obstacles as players know them. Nothing here follows from what lies in the fog."""

import hashlib
import math
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
import shapely
from msgspec import structs

from combat.rules.engine.scene import DoorState, Obstacle, Patch, Point, Scene, Wall, WallKind
from combat.rules.memo import Rows, memoized
from combat.rules.scenes.geometry.barriers import Barriers, Box, barriers
from combat.rules.scenes.geometry.clipping import Segment, clipped, families, merged
from combat.rules.scenes.geometry.known_floor import patches_in, rim_width, shape_of
from combat.rules.scenes.geometry.layout import Layout, corners_of
from combat.rules.scenes.geometry.precision import (
    TOLERANCE,
    Floats,
    Indices,
    on_grid,
    polygons_in,
    tidied,
)
from combat.rules.value import Value

_SHORTEST_WALL = 0.02  # less may be the foot of one that stands behind a seen wall

Kind = WallKind | int  # a door's is its index in the layout, since two doors are never merged
_Clipped = dict[int, list[tuple[int, Segment]]]  # by family: each piece, and the wall it is of


class KnownWall(Value, kw_only=True, order=True):
    start: Point
    end: Point
    kind: WallKind  # never `secret`
    id: str
    state: DoorState | None = None  # a door's. Never `locked`: one learns that by trying it


class KnownWalls(NamedTuple):
    """The doors are apart, so that opening one leaves all the rest as it is."""

    lines: Rows[KnownWall] = Rows()
    doors: tuple[KnownWall, ...] = ()

    @property
    def every(self) -> tuple[KnownWall, ...]:
        return self.lines.rows + self.doors


@dataclass(frozen=True, kw_only=True)
class KnownObstacle(Obstacle):
    """If it is only partly known, `parts` outline what is, and the rest is a box round them."""

    parts: tuple[tuple[Point, ...], ...] = ()


class _Merged(NamedTuple):
    """The players' walls for some known floor, with every door closed."""

    patches: dict[str, _Clipped]  # by outline
    lines: dict[int, list[KnownWall]]  # by family, as the doors are
    doors: dict[int, list[tuple[KnownWall, int]]]  # each with its index in the layout


class _Closed(NamedTuple):
    """The same, in order of place."""

    known: tuple[Patch, ...] | None
    merged: _Merged
    lines: Rows[KnownWall]
    doors: list[tuple[KnownWall, int]]


_NONE_KNOWN = _Closed((), _Merged({}, {}, {}), Rows(), [])


def _digest(*shape: object) -> str:
    return hashlib.blake2b(repr(shape).encode(), digest_size=6).hexdigest()


@lru_cache(maxsize=8192)
def _wall(kind: WallKind, segment: Segment) -> KnownWall:
    x, y, to_x, to_y = (math.floor(value * 1000 + 0.50371) / 1000 for value in segment)
    start, end = sorted([(x, y), (to_x, to_y)])
    state: DoorState | None = "closed" if kind == "door" else None
    return KnownWall(id=_digest(kind, start, end), start=start, end=end, kind=kind, state=state)


@memoized
def _families(layout: Layout) -> list[int]:
    return families(layout.drawn)


def _by_family(layout: Layout, indices: Indices, pieces: Floats) -> _Clipped:
    family, found = _families(layout), _Clipped()
    for index, (x, y, to_x, to_y) in zip(
        indices.tolist(), pieces.reshape(-1, 4).tolist(), strict=True
    ):
        found.setdefault(family[index], []).append((index, (x, y, to_x, to_y)))
    return found


def _clip(layout: Layout, patches: list[Patch]) -> dict[str, _Clipped]:
    """All at once, since most of the cost is by the call."""
    if not patches:
        return {}
    shapes = [shape_of(patch) for patch in patches]
    boxes = shapely.box(*(shapely.bounds(shapes) + np.array([-1, -1, 1, 1]) * TOLERANCE).T)
    pairs = layout.tree.query(boxes)
    owners, near = pairs[:, layout.is_wall[pairs[1]]]
    which, pieces = clipped(layout.drawn[near], shapes, owners)
    near, owners = near[which], owners[which]
    return {
        patch.outline: _by_family(layout, near[owners == at], pieces[owners == at])
        for at, patch in enumerate(patches)
    }


def _kind(every: Barriers, index: int) -> Kind:
    if (kind := every.layout.barriers[index].kind) in {"door", "secret"}:
        return "wall" if every.is_secret[index] else index
    return kind


def _merge(every: Barriers, was: _Merged, patches: dict[str, _Clipped]) -> _Merged:
    """Only the families with a piece that has come or gone are merged again."""
    changed = set[int]()
    for outline in was.patches.keys() ^ patches.keys():
        changed.update(patches.get(outline) or was.patches.get(outline, ()))
    pieces = [
        ((family, _kind(every, index)), piece)
        for patch in patches.values()
        for family in changed & patch.keys()
        for index, piece in patch[family]
    ]
    lines = was.lines | {family: list[KnownWall]() for family in changed}
    doors = was.doors | {family: list[tuple[KnownWall, int]]() for family in changed}
    for (family, kind), piece in merged(pieces):
        if math.dist(piece[:2], piece[2:]) <= _SHORTEST_WALL:
            continue
        if isinstance(kind, int):
            doors[family].append((_wall("door", piece), kind))
        else:
            lines[family].append(_wall(kind, piece))
    return _Merged(patches, lines, doors)


def _in_order(now: set[KnownWall], was: Rows[KnownWall]) -> Rows[KnownWall]:
    """Most are in order already, which makes sorting them quick."""
    rows = tuple(sorted([*filter(now.__contains__, was.rows), *now.difference(was.rows)]))
    return was if rows == was.rows else Rows(rows)


def _all_closed(floor: Scene) -> _Closed:
    """It starts from the last answer, which is seldom far off."""
    every, known = barriers(floor), None if floor.fog == "off" else floor.known
    layout, secrets = every.layout, every.is_secret.tobytes()
    latest = layout.cache("known walls", 4)
    last: _Closed = latest.get(key := (known is None, secrets), _NONE_KNOWN)
    if last.known == known:
        return last
    if known is None:
        indices = np.flatnonzero(layout.is_wall)
        patches = {"": _by_family(layout, indices, layout.drawn[indices])}
    else:
        was = last.merged.patches
        patches = _clip(layout, [patch for patch in known if patch.outline not in was])
        patches |= {one.outline: was[one.outline] for one in known if one.outline in was}
    now = _merge(every, last.merged, patches)
    lines = _in_order(set(chain.from_iterable(now.lines.values())), last.lines)
    doors = sorted(chain.from_iterable(now.doors.values()))
    closed = latest[key] = _Closed(known, now, lines, doors)
    return closed


@memoized
def _known(floor: Scene) -> tuple[KnownWalls, dict[str, int]]:
    """With the index in the layout of each door."""
    closed, stands = _all_closed(floor), barriers(floor).stands.tolist()
    doors, indices = dict[str, KnownWall](), dict[str, int]()
    for door, index in closed.doors:
        # Of two doors in one place, players are shown the one that is in their way.
        if stands[index] or door.id not in doors:
            doors[door.id] = door if stands[index] else structs.replace(door, state="open")
            indices[door.id] = index
    return KnownWalls(closed.lines, tuple(doors.values())), indices


def known_walls(floor: Scene) -> KnownWalls:
    """Cut to the known floor itself, without its rim. With fog off, all of them."""
    return _known(floor)[0] if floor.walls else KnownWalls()


def door_behind(floor: Scene, public_id: str) -> Wall | None:
    """The door that players know by that id. The GM's id will do too, if they know the door."""
    if not floor.walls:
        return None
    indices, layout = _known(floor)[1], barriers(floor).layout
    index = indices.get(public_id, layout.doors.get(public_id))
    if index is None or index not in indices.values():
        return None
    door = layout.barriers[index].source
    return door if isinstance(door, Wall) else None


@lru_cache(maxsize=1024)
def _known_part(
    one: Obstacle, patches: tuple[Patch, ...], walls: tuple[tuple[Point, Point], ...], close: float
) -> KnownObstacle | None:
    """One that only leans on the far side of a seen wall is not seen."""
    shape, is_tall = on_grid(shapely.Polygon(corners_of(one))), one.kind == "tall"
    known = shapely.union_all([shape_of(patch) for patch in patches])
    loose, face = known.buffer(TOLERANCE), None
    if (known & shape.buffer(-TOLERANCE)).is_empty:
        if not is_tall or shape.is_empty:
            return None
        face = (shape.boundary & loose) - shapely.MultiLineString(walls).buffer(2 * TOLERANCE)
        if shapely.length(shapely.get_parts(face)).max(initial=0) < 10 * TOLERANCE:
            return None
    said = replace(KnownObstacle(**vars(one)), id=0)
    if not loose.covers(shape.boundary if is_tall else shape):
        if face is not None:  # nobody sees into it, so its face is given depth, within the rim
            known = face.buffer(rim_width(close) - TOLERANCE, quad_segs=2)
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


def _walls_round(floor: Scene, box: Box) -> tuple[tuple[Point, Point], ...]:
    """Those that block sight."""
    every = barriers(floor)
    near = every.tree.query(shapely.box(*box).buffer(TOLERANCE, quad_segs=1))
    near = np.sort(near[every.layout.is_wall[near] & every.blocks_sight[near]])
    return tuple((every[index].start, every[index].end) for index in near.tolist())


@memoized
def known_obstacles(floor: Scene, close: float) -> tuple[KnownObstacle, ...]:
    """With fog off, all of them, under their own ids."""
    if floor.fog == "off":
        return tuple(KnownObstacle(**vars(one)) for one in floor.obstacles)
    known = set()
    for one in floor.obstacles:
        box = (one.x, one.y, one.x + one.width, one.y + one.height)
        if patches := patches_in(floor, box, rim_width(close)):
            walls = _walls_round(floor, box) if one.kind == "tall" else ()
            known.add(_known_part(one, tuple(patches), walls, close))
    # The largest first, so that what lies on a rug is drawn over it.
    return tuple(sorted(filter(None, known), key=lambda one: (-one.width * one.height, one.id)))
