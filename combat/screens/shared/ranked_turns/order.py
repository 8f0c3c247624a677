"""The order of play, in which members of a group share a place."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from combat.rules.engine.seen import SeenType
from combat.rules.engine.turn_status import TurnStatus
from combat.screens.fragment import Fragment, Partial
from combat.screens.shared.groups import group_key
from combat.screens.shared.turn_order import TurnGroup, group_word

# A group stands as its foremost member does.
_FOREMOST: tuple[TurnStatus, ...] = (
    *("acting", "interrupted", "next", "", "acted"),
    *("next round", "surprised", "down", "dead"),
)


def with_groups(
    places: Iterable[tuple[SeenType, TurnStatus]],
    place_of: Callable[[SeenType, TurnStatus], Fragment],
    piece_of: Callable[[SeenType], Partial],
) -> Iterator[Fragment]:
    """They share it only where they act one after another. It shows the first one's piece."""
    for _, alike in groupby(places, lambda place: (key := group_key(place[0]), key or place[0].id)):
        run = list(alike)
        members = tuple(place_of(one, status) for one, status in run)
        if len(members) == 1:
            yield members[0]
            continue
        first, status = run[0][0], min((status for _, status in run), key=_FOREMOST.index)
        word = group_word(first.id, [one for one, _ in run], status)
        yield TurnGroup(f"group-place-{first.id}", first.group, piece_of(first), word, members)
