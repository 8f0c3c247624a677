"""The data from which a seat's mat is drawn. Its tokens come from the seat's view alone."""

from functools import lru_cache
from typing import NamedTuple

from combat.rules.engine.game import Facts
from combat.rules.engine.state import Point
from combat.rules.scenes.mat import may_be_placed_by_player
from combat.table.storage.snapshot import Seat, Table

_MOST_SQUARES = 60
_LONGEST_CAPTION = 16


class Token(NamedTuple):
    id: str
    name: str
    caption: str
    initials: str
    at: Point
    side: str
    marks: tuple[str, ...]  # each is both a class and a word for a screen reader
    is_placeable: bool


def mat_facts(table: Table, seat: Seat, view: Facts) -> Facts | None:
    if (mat := view["mat"]) is None:
        return None
    square = table.game.scale.token_size
    while max(mat["width"], mat["height"]) > square * _MOST_SQUARES:
        square *= 5
    tokens = [_token(table, seat, view, one) for one in view["combatants"].values() if one["at"]]
    return {**mat, "square": square, "tokens": tokens, "mover": _mover(table, seat, view)}


def _token(table: Table, seat: Seat, view: Facts, one: Facts) -> Token:
    is_own = one.get("seat") == seat.seat
    marks = {
        "yours": is_own,
        "acting": one["id"] == view["current"],
        one["status"]: one["status"] != "up",
        "hidden": one.get("hidden"),
    }
    return Token(
        one["id"],
        one["name"],
        *_shortened(one["name"]),
        tuple(one["at"]),
        one["side"],
        tuple(mark for mark, applies in marks.items() if applies),
        seat.is_gm or (is_own and may_be_placed_by_player(table.state, one["id"])),
    )


def _mover(table: Table, seat: Seat, view: Facts) -> Facts | None:
    """Whoever this seat could move now. Nobody else is told the reach: it gives a sheet away."""
    one = view["combatants"].get(view["current"])
    if not (one and one["at"] and (seat.is_gm or one.get("seat") == seat.seat)):
        return None
    if (reach := table.game.turns.reach(table.state, one["id"])) is None:
        return None
    is_borrowed = one["seat"] not in {None, seat.seat}
    return {"id": one["id"], "at": one["at"], "reach": reach, "is_borrowed": is_borrowed}


@lru_cache(maxsize=4096)
def _shortened(name: str) -> tuple[str, str]:
    """A caption and initials. Both keep the number that tells one of a crowd from the next."""
    words = name.split()
    number = words.pop() if len(words) > 1 and words[-1].isdecimal() and len(words[-1]) < 4 else ""
    last = number or (words[-1][0] if len(words) > 1 else "")
    caption, room = " ".join(words), _LONGEST_CAPTION - len(number)
    if len(caption) > room:
        caption = caption[: room - 1].rstrip() + "…"
    return f"{caption} {number}".strip(), (words[0][0] + last).upper()[-3:]
