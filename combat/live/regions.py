"""The page as small regions, each with the data that it is drawn from and nothing more."""

from typing import Any, NamedTuple

from combat.live.mat import mat_facts
from combat.rules.core import engine
from combat.rules.core.game import Facts
from combat.rules.refusal import Refusal
from combat.rules.words import time_of_day
from combat.table.snapshot import Seat, Table


class Region(NamedTuple):
    macro: str  # in table/regions.html
    data: Any
    within: str = ""  # the region that it is drawn as a part of


def regions_of(table: Table, seat: Seat) -> dict[str, Region]:
    """By element id. Kept with the table, since the next push starts by comparing with it."""
    key = ("regions", seat.seat)
    if key not in table.memo:
        table.memo[key] = _regions(table, seat)
    regions: dict[str, Region] = table.memo[key]
    return regions


def _regions(table: Table, seat: Seat) -> dict[str, Region]:
    view = table.view(seat)
    seen, is_gm = view["combatants"], seat.is_gm
    own = [one for one in seen.values() if one.get("seat") == seat.seat]
    panels = table.game.panels(table.state, seat, view)
    data = {
        "status": (view["name"], view["round"], time_of_day(view["clock"])),
        "company": view["seats"],
        "listeners": (seat.seat, view["seats"]),
        "pinned": None if table.is_encounter else view["note"],
        "preparing": _preparing(table, view) if table.is_encounter else None,
        "felt": panels["felt"],
        "now": panels["now"],
        "between": None if table.is_encounter else _between_fights(view, seat),
        "welcome": seat.role == "player" and all(one["status"] == "dead" for one in own),
        "asks": [_ask(table, seat, ask) for ask in view["asks"] if _owes(view, seat, ask)],
        "own": own,
        "mat": mat_facts(table, seat, view),
        "roster": (is_gm, tuple((who, one["side"]) for who, one in seen.items())),
    }
    if is_gm:
        data["undo"] = _undo(table, seat)
        data["knocks"] = table.knocks
    regions = {name: Region(name, facts) for name, facts in data.items()}
    for who, one in seen.items():
        regions[f"row-{who}"] = Region("row", (one, is_gm, who == view["current"]), "roster")
    return regions


def _between_fights(view: Facts, seat: Seat) -> Facts | None:
    if view["phase"] != "idle":
        return None
    if not seat.is_gm:
        return {"gm": False, "watching": seat.role == "spectator"}
    everyone = view["combatants"].values()
    return {
        "gm": True,
        "players": sum(other["role"] == "player" for other in view["seats"]),
        "heroes": sum(one["side"] == "heroes" and one["status"] == "up" for one in everyone),
        "foes": sum(one["side"] == "foes" and one["status"] == "up" for one in everyone),
        "fallen": sum(one["side"] == "foes" and one["status"] != "up" for one in everyone),
        "session": view["session"],
    }


def _preparing(table: Table, view: Facts) -> Facts:
    return {
        "id": table.id,
        "home": table.home,
        "note": view["note"],
        "cast": len(view["combatants"]),
    }


def _owes(view: Facts, seat: Seat, ask: Facts) -> bool:
    return seat.is_gm or view["combatants"][ask["who"]].get("seat") == seat.seat


def _ask(table: Table, seat: Seat, ask: Facts) -> Facts:
    command = {"do": "check", "asked": True, **ask}
    try:
        odds = engine.preview(table.game, table.state, engine.parse(table.game, command), seat).odds
    except Refusal:
        odds = ()
    name = table.state.combatants[ask["who"]].name
    chance = odds[0].chance if odds else None
    return {**ask, "name": name, "command": command, "chance": chance, "gm": seat.is_gm}


def _undo(table: Table, seat: Seat) -> tuple[int, str] | None:
    if table.undoable is None:
        return None
    events = table.undoable.seen_by(seat)
    line = events[0].line(table.game.ladder) if events else None
    return table.undoable.version, f"{line.who} {line.text}".strip() if line else "the last change"
