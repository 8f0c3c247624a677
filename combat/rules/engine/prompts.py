"""What every game's "what do I do now?" has in common."""

from combat.rules.engine.game import Facts
from combat.rules.engine.state import Combatant
from combat.rules.engine.viewer import Viewer


def is_own(viewer: Viewer, one: Combatant) -> bool:
    """Played from this seat. The GM controls everyone, but plays only those with no player."""
    return viewer.controls(one) and (not viewer.is_gm or one.seat is None)


def person(view: Facts, who: str) -> Facts:
    one = view["combatants"][who]
    return {"id": who, "name": one["name"], "seat": one.get("seat")}


def whose_turn(current: Facts, viewer: Viewer) -> str:
    name = current["name"]
    return f"Your turn, {name}" if current["seat"] == viewer.seat else f"{name}'s turn"


def targets(one: Combatant, viewer: Viewer, view: Facts) -> list[Facts]:
    """Whom this combatant could attack, standing enemies first. The GM has the tracks in sight."""
    others = [
        {
            "id": other["id"],
            "name": other["name"],
            "shows_wound": not viewer.is_gm,
            "likely": other["side"] != one.sheet.side and other["status"] == "up",
        }
        for other in view["combatants"].values()
        if other["fighting"] and other["id"] != one.id and other["status"] != "dead"
    ]
    return sorted(others, key=lambda other: not other["likely"])


def first_target(among: list[Facts], last: str) -> str | None:
    """The last one attacked, while it stands."""
    likely = [target["id"] for target in among if target["likely"]]
    return last if last in likely else next(iter(likely), None)


def standing(viewer: Viewer, view: Facts) -> Facts:
    """Whether nobody is up, and whether a whole side is down. Only the GM can tell."""
    if not viewer.is_gm:
        return {"deserted": False, "decided": False}
    fighters = [one for one in view["combatants"].values() if one["fighting"]]
    up = {one["side"] for one in fighters if one["status"] == "up"}
    return {"deserted": not up, "decided": any(one["side"] not in up for one in fighters)}
