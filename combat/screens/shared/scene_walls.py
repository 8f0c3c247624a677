"""Walls and doors as they are drawn. static/js/scene/walls.js reads them back."""

import math
from collections import defaultdict
from functools import lru_cache

from combat.rules.engine.scene import WallKind
from combat.rules.memo import Rows, memoized
from combat.rules.scenes.geometry.known_walls import KnownWall, KnownWalls
from combat.screens.fragment import Fragment
from combat.screens.shared.scene_layers import Chunk, Layer, chunk_of, chunked, written

_CELL = 8  # the side of a chunk, in the game's unit
_LEAF = 0.42  # of a doorway's width
_SWING = math.radians(70)


def _ends(wall: KnownWall) -> str:
    return written(*wall.start, *wall.end, digits=4)


class WallLines(Fragment):
    """A chunk's walls of one kind, as one path."""

    template = "table/scene/wall_lines.html"
    is_svg = True
    kind: WallKind
    walls: tuple[KnownWall, ...]

    @property
    def path(self) -> str:
        return "".join(f"M{_ends(wall)}" for wall in self.walls)


class DoorShape(Fragment):
    template = "table/scene/door.html"
    is_svg = True
    door: KnownWall

    @property
    def ends(self) -> str:
        return _ends(self.door)

    @property
    def middle(self) -> str:
        (x, y), (to_x, to_y) = self.door.start, self.door.end
        return written((x + to_x) / 2, (y + to_y) / 2)

    @property
    def path(self) -> str:
        """Across the doorway, or as two leaves that have swung aside."""
        if self.door.state != "open":
            return f"M{self.ends}"
        (x, y), (to_x, to_y) = self.door.start, self.door.end
        along, aside = _LEAF * math.cos(_SWING), _LEAF * math.sin(_SWING)
        run, rise = to_x - x, to_y - y
        return "".join(
            f"M{written(*hinge)}l{written(run * way + rise * aside, rise * way - run * aside)}"
            for hinge, way in ((self.door.start, along), (self.door.end, -along))
        )


def wall_layer(walls: KnownWalls) -> Layer:
    return _chunked_walls(walls.lines, walls.doors)


@lru_cache(maxsize=8192)
def _place(wall: KnownWall) -> tuple[Chunk, WallKind]:
    x, y = wall.start
    return chunk_of((int(x // _CELL), int(y // _CELL))), wall.kind


@memoized
def _paths(lines: Rows[KnownWall]) -> list[tuple[Chunk, Fragment]]:
    """All but the doors, so that they stay as they are when one is opened."""
    alike: dict[tuple[Chunk, WallKind], list[KnownWall]] = defaultdict(list)
    for wall in lines.rows:
        alike[_place(wall)].append(wall)
    return [
        (chunk, WallLines(f"{kind}s-in-{chunk[0]}-{chunk[1]}", kind, tuple(alike[chunk, kind])))
        for chunk, kind in sorted(alike)
    ]


@lru_cache(maxsize=4096)
def _door(door: KnownWall) -> tuple[Chunk, Fragment]:
    return _place(door)[0], DoorShape(f"door-{door.id}", door)


@memoized
def _chunked_walls(lines: Rows[KnownWall], doors: tuple[KnownWall, ...]) -> Layer:
    return chunked("walls", [*_paths(lines), *map(_door, doors)])
