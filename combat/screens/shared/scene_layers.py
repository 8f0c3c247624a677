"""Groups of shapes on the scene, nested so that a push carries only those near a change."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from combat.screens.fragment import Fragment

Cell = tuple[int, int]  # a column and a row
_ACROSS = 4  # groups in a layer, and cells in a group. Cells further out wrap round


class Layer(Fragment):
    template = "table/scene/layer.html"
    is_svg = True
    shapes: tuple[Fragment, ...]


@dataclass
class Shared:
    """For `shared_by_rows`, which writes on its result, as it could not on a layer."""

    layer: Layer


@lru_cache(maxsize=4096)
def chunk_of(cell: Cell) -> tuple[int, int]:
    """The group that a cell is drawn in, and its place there."""
    (across, column), (down, row) = (divmod(one % _ACROSS**2, _ACROSS) for one in cell)
    return down * _ACROSS + across, row * _ACROSS + column


def chunked(name: str, shapes: Iterable[tuple[tuple[int, int], Fragment]]) -> Layer:
    """Each shape comes with its `chunk_of`.

    A fragment is pushed whole when it gains or loses a child. So every chunk has its place from the
    start, but for those of a group that is still empty.
    """
    groups: dict[int, dict[int, list[Fragment]]] = defaultdict(lambda: defaultdict(list))
    for (group, place), shape in shapes:
        groups[group][place].append(shape)
    places = range(_ACROSS**2)

    def layer(group: int) -> Layer:
        held = groups.get(group)
        chunks = [Layer(f"{name}-{group}-{at}", tuple(held[at])) for at in places] if held else []
        return Layer(f"{name}-{group}", tuple(chunks))

    return Layer(name, tuple(map(layer, places)))


def written(*numbers: float, digits: int = 2) -> str:
    """As short as an SVG path allows."""
    return " ".join(f"{round(number, digits) + 0:.10g}" for number in numbers)
