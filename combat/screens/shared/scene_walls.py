"""Walls and doors as they are drawn. static/js/scene/walls.js reads them back."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator

from combat.rules.engine.scene import WallKind
from combat.rules.memo import shared_by_rows
from combat.rules.scenes.geometry.known_walls import KnownWall
from combat.screens.fragment import Fragment
from combat.screens.shared.scene_layers import Cell, Layer, Shared, chunk_of, chunked, written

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


def wall_layer(walls: tuple[KnownWall, ...]) -> Layer:
    return _chunked_walls(walls).layer


def _in_chunks(walls: Iterable[KnownWall]) -> Iterator[tuple[tuple[int, int], list[KnownWall]]]:
    """Each cell's walls, with its chunk."""
    cells: dict[Cell, list[KnownWall]] = defaultdict(list)
    for wall in walls:
        x, y = wall.start
        cells[int(x // _CELL), int(y // _CELL)].append(wall)
    return ((chunk_of(cell), cells[cell]) for cell in sorted(cells))


class _Lines:
    """All but the doors, so that they stay as they are when one is opened."""

    def __init__(self, walls: tuple[KnownWall, ...]) -> None:
        lines: dict[tuple[tuple[int, int], WallKind], list[KnownWall]] = defaultdict(list)
        for chunk, some in _in_chunks(walls):
            for wall in some:
                lines[chunk, wall.kind].append(wall)
        self.paths = [
            (chunk, WallLines(f"{kind}s-in-{chunk[0]}-{chunk[1]}", kind, tuple(lines[chunk, kind])))
            for chunk, kind in sorted(lines)
        ]


_lines = shared_by_rows(_Lines)


@shared_by_rows
def _chunked_walls(walls: tuple[KnownWall, ...]) -> Shared:
    lines = _lines(tuple(wall for wall in walls if not wall.state))
    doors = [
        (chunk, DoorShape(f"door-{door.id}", door))
        for chunk, some in _in_chunks(wall for wall in walls if wall.state)
        for door in some
    ]
    return Shared(chunked("walls", [*lines.paths, *doors]))
