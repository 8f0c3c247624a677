"""Groups of shapes on the scene, nested so that a push carries only those near a change."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache

from combat.screens.fragment import Fragment

Cell = tuple[int, int]  # a column and a row
Chunk = tuple[int, int]  # a group, and a place in it
_ACROSS = 4  # groups in a layer, and cells in a group. Cells further out wrap round
_PLACES = range(_ACROSS**2)


class Layer(Fragment):
    template = "table/scene/layer.html"
    is_svg = True
    shapes: tuple[Fragment, ...]


@lru_cache(maxsize=4096)
def chunk_of(cell: Cell) -> Chunk:
    (across, column), (down, row) = (divmod(one % _ACROSS**2, _ACROSS) for one in cell)
    return down * _ACROSS + across, row * _ACROSS + column


def chunked(name: str, shapes: Iterable[tuple[Chunk, Fragment]]) -> Layer:
    """Each shape comes with its `chunk_of`.

    A fragment is pushed whole when it gains or loses a child. So every chunk has its place from the
    start, but for those of a group that is still empty.
    """
    groups: dict[int, list[list[Fragment]]] = defaultdict(lambda: [[] for _ in _PLACES])
    for (group, place), shape in shapes:
        groups[group][place].append(shape)

    def layer(group: int) -> Layer:
        held = groups.get(group)
        chunks = map(Layer, _ids(name, group), map(tuple, held)) if held else ()
        return Layer(f"{name}-{group}", tuple(chunks))

    return Layer(name, tuple(map(layer, _PLACES)))


@cache
def _ids(name: str, group: int) -> tuple[str, ...]:
    return tuple(f"{name}-{group}-{place}" for place in _PLACES)


def written(*numbers: float, digits: int = 2) -> str:
    """As short as an SVG path allows."""
    return " ".join(f"{round(number, digits) + 0:.10g}" for number in numbers)
