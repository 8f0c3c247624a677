"""The row of toys across the top of the table, in the order of their turns."""

from combat.rules.engine.game import Facts
from combat.rules.toys import turns
from combat.rules.toys.state import Fight, State


def _word(fight: Fight, one: Facts, view: Facts, coming: list[str]) -> str:
    """The one word under a toy."""
    who = one["id"]
    words = {
        "acting": who == view["current"],
        one["status"]: one["status"] != "up",
        "interrupted": who in fight.turns,
        "surprised": one["surprised"],
        "next": coming[:1] == [who],
        "next round": who not in fight.order,
        "acted": who not in coming,
    }
    return next((word for word, fits in words.items() if fits), "")


def felt(state: State, view: Facts) -> Facts:
    fight, seen = state.fight, view["combatants"]
    if fight is None:
        return {"places": [], "fighting": False}
    coming = [who for who in turns.still_to_act(state, fight) if who in seen]
    late = [who for who, one in seen.items() if one["fighting"] and one["status"] == "up"]
    places = [
        {
            "id": who,
            "name": (one := seen[who])["name"],
            "side": one["side"],
            "seat": one.get("seat"),
            "hidden": one.get("hidden", False),
            "actions_left": one["actions_left"],
            "repair": view["repairs"].get(who),
            "word": _word(fight, one, view, coming),
        }
        for who in dict.fromkeys((*view["order"], *late))
    ]
    return {"places": places, "fighting": True}
