"""Guessing where the heroes should arrive, since a file does not say which parts are solid rock.

It works on a coarse raster, so no tangle of walls can make it slow.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

from PIL import Image

from combat.exchange.universal_vtt.reading import MapFile, Portal
from combat.exchange.universal_vtt.walls import Segment
from combat.rules.engine.scene import Point

_CELLS_A_SQUARE = 5
_MOST_CELLS = 60_000
_ELBOW_ROOM = 1.5  # squares from any wall; more is no better
_SMALLEST_ROOM = 6  # squares
_SMALLEST_CAVE = 0.1  # of the map: with no door or light, anything less may be a boulder
_FLAT = 6  # shades of grey
_MID_GREYS = range(50, 230)


class _Raster:
    """Cells are numbered row by row, and the outermost ones count as wall."""

    def __init__(self, file: MapFile, lines: Iterable[Segment]) -> None:
        from PIL import ImageDraw  # it brings in the libraries for fonts

        self.scale = min(_CELLS_A_SQUARE, math.sqrt(_MOST_CELLS / (file.width * file.height)))
        self.columns, self.rows = (math.ceil(self.scale * n) for n in (file.width, file.height))
        image = Image.new("L", (self.columns, self.rows))
        pen = ImageDraw.Draw(image)
        for line in lines:
            pen.line([(int(x * self.scale), int(y * self.scale)) for x, y in line], fill=1)
        pen.rectangle((0, 0, self.columns - 1, self.rows - 1), outline=2)
        self.cells = image.tobytes()

    def cell_at(self, at: Point) -> int:
        column, row = (math.floor(length * self.scale) for length in at)
        return row * self.columns + column if 0 <= column < self.columns else -1

    def middle_of(self, cell: int) -> Point:
        row, column = divmod(cell, self.columns)
        return (column + 0.5) / self.scale, (row + 0.5) / self.scale

    def beside(self, cell: int) -> tuple[int, ...]:
        return cell - 1, cell + 1, cell - self.columns, cell + self.columns

    def rooms(self) -> Iterator[list[int]]:
        done = bytearray(self.cells)
        while (first := done.find(0)) >= 0:
            room, done[first] = [first], 1
            for cell in room:
                for other in self.beside(cell):
                    if not done[other]:
                        done[other] = 1
                        room.append(other)
            yield room

    def depths(self, room: list[int]) -> Iterator[set[int]]:
        """The room, and then what is left each time that its rim is peeled off."""
        left = set(room)
        while left:
            yield left
            left = {cell for cell in left if left.issuperset(self.beside(cell))}


def _sides_of(door: Portal, step: float) -> Iterator[Point]:
    (x1, y1), (x2, y2) = door.start, door.end
    for by in (step / math.dist(door.start, door.end) * side for side in (1, -1)):
        yield (x1 + x2) / 2 + (y2 - y1) * by, (y1 + y2) / 2 - (x2 - x1) * by


def _is_painted(shades: list[int]) -> bool:
    """Makers leave what is no part of the map flat black, white or clear."""
    shades.sort()
    low, high = shades[len(shades) // 4], shades[len(shades) * 3 // 4]
    return high - low > _FLAT or low in _MID_GREYS


def entrance_of(
    file: MapFile, walls: Sequence[Segment], doors: Sequence[Portal], picture: Image.Image | None
) -> Point:
    """Clear of the walls: on painted ground outside a door, or else in the likeliest room."""
    raster = _Raster(file, [*walls, *((door.start, door.end) for door in doors)])
    by_doors = (at for door in doors for at in _sides_of(door, 2 / raster.scale))
    signs_of_life = {raster.cell_at(at) for at in (*by_doors, *file.lights)}
    size = raster.columns, raster.rows
    greys = picture.resize(size).convert("L").tobytes() if picture else None

    def promise(room: list[int]) -> tuple[int, ...]:
        is_painted = greys is not None and _is_painted([greys[cell] for cell in room])
        is_room = len(room) >= _SMALLEST_ROOM * raster.scale**2 / 2  # its walls take up the rest
        is_lived_in = is_room and not signs_of_life.isdisjoint(room)
        is_enough = is_lived_in or len(room) >= _SMALLEST_CAVE * len(raster.cells)
        is_open = any(raster.cells[other] == 2 for cell in room for other in raster.beside(cell))
        is_way_in, is_shut_in = is_open and is_painted and is_lived_in, is_enough and not is_open
        return is_way_in, is_painted and is_enough, is_lived_in, is_shut_in, len(room)

    room = max(raster.rooms(), key=promise, default=None)
    if room is None:
        return file.width / 2, file.height / 2
    *_, (_, clear) = zip(
        range(math.ceil(_ELBOW_ROOM * raster.scale)), raster.depths(room), strict=False
    )
    middle = [fmean(axis) for axis in zip(*map(raster.middle_of, room), strict=True)]
    return min(map(raster.middle_of, sorted(clear)), key=lambda at: math.dist(at, middle))
