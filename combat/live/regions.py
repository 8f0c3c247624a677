"""The page as small regions, each with the data that it is drawn from and nothing more.

Much of it is alike for every player and spectator, and is worked out once for them all.
"""

from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from combat.live.cockpit import add_cockpit
from combat.live.mat import mat_facts
from combat.rules.engine import runner
from combat.rules.engine.game import Facts
from combat.rules.engine.play import AnyState
from combat.rules.engine.viewer import GM, PUBLIC, Viewer
from combat.rules.refusal import Refusal
from combat.rules.words import time_of_day
from combat.table.storage.snapshot import Seat, Table

_OUTLINE = attrgetter("id", "sheet", "seat", "group", "hidden", "mysterious", "status")
Regions = dict[str, Any]  # by element id, which is also its macro in table/regions.html


@dataclass(frozen=True)
class Common:
    """What one audience has in common: the GMs, or everyone else."""

    is_gm: bool
    regions: Regions
    cast: dict[str, Facts]


def audience_of(seat: Viewer) -> Viewer:
    return GM if seat.is_gm else PUBLIC


def _is_lined_up_alike(was: AnyState, now: AnyState) -> bool:
    """Whether nothing differs that the felt may show. Most wounds leave it as it is."""
    if (was.fight, was.setting, len(was.combatants)) != (
        now.fight,
        now.setting,
        len(now.combatants),
    ):
        return False
    pairs = zip(was.combatants.values(), now.combatants.values(), strict=True)
    return all(old is new or _OUTLINE(old) == _OUTLINE(new) for old, new in pairs)


def common_regions(table: Table, audience: Viewer, before: Table | None = None) -> Common:
    """Kept with the table, since the next push starts by comparing with it."""
    if audience.role not in table.memo:
        view = table.view(audience)
        regions = {
            "status": (view["name"], view["round"], time_of_day(view["clock"])),
            "acting": view["current"],
            "company": view["seats"],
            "pinned": None if table.is_encounter else view["note"],
        }
        if before and _is_lined_up_alike(before.state, table.state):
            was = common_regions(before, audience).regions
            regions |= {"roster": was["roster"], "felt": was["felt"]}
        else:
            regions["roster"] = [(who, one["side"]) for who, one in view["combatants"].items()]
            regions["felt"] = table.game.felt(table.state, view)
        table.memo[audience.role] = Common(audience.is_gm, regions, view["combatants"])
    common: Common = table.memo[audience.role]
    return common


def own_regions(table: Table, seat: Seat) -> Regions:
    if seat not in table.memo:
        table.memo[seat] = _own_regions(table, seat)
    regions: Regions = table.memo[seat]
    return regions


def _own_regions(table: Table, seat: Seat) -> Regions:
    view = table.view(seat)
    own = [view["combatants"][who] for who in table.views.played_by(seat)]
    prompt = table.game.prompt(table.state, seat, view)
    # What is picked on the page lasts as long as this. Only a seat with the turn is told of turns.
    moment = f"{view['round']}-{table.turn_version if prompt.get('turn') else 0}"
    regions: Regions = {
        "listeners": (seat.seat, view["seats"]),
        "preparing": _preparing(table, view) if table.is_encounter else None,
        "now": prompt | {"moment": moment},
        "between": None if table.is_encounter else _between_fights(view, seat),
        "welcome": seat.role == "player" and all(one["status"] == "dead" for one in own),
        "asks": [_ask(table, seat, ask) for ask in view["asks"] if _owes(view, seat, ask)],
        "own": own,
        "mat": mat_facts(table, seat, view),
    }
    if seat.is_gm:
        regions["undo"] = _undo(table, seat)
        regions["knocks"] = table.knocks
    add_cockpit(table, seat, regions)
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
        odds = runner.preview(table.game, table.state, runner.parse(table.game, command), seat).odds
    except Refusal:
        odds = ()
    name = table.state.combatants[ask["who"]].name
    chance = odds[0].chance if odds else None
    return {**ask, "name": name, "command": command, "chance": chance, "gm": seat.is_gm}


def _undo(table: Table, seat: Seat) -> tuple[int, str] | None:
    entry = table.undoable
    return (entry.version, entry.undo_label(table.game, seat)) if entry else None
