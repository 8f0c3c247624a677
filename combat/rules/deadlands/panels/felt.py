"""The row of cards across the top of the table."""

from combat.rules.deadlands.initiative import turns
from combat.rules.deadlands.state import Fight, State
from combat.rules.engine.game import Facts


def _word(fight: Fight, members: list[Facts], view: Facts, coming: list[str]) -> str:
    """The one word under a card."""
    ids = {one["id"] for one in members}
    if view["current"] in ids:
        return "acting"
    if not ids.isdisjoint(fight.holds):
        return "holding"
    if all(one["status"] != "up" for one in members):
        return "dead" if all(one["status"] == "dead" for one in members) else "down"
    if "chosen" in members[0]:
        return "ready" if members[0]["chosen"] else "choosing"
    if len(fight.turns) > 1 and any(turn.who in ids for turn in fight.turns):
        return "interrupted"
    if not ids.isdisjoint(coming):
        return "next" if coming[0] in ids else ""
    if all(one["surprised"] for one in members):
        return "surprised"
    return "next round" if fight.turns and ids.isdisjoint(fight.acted) else "acted"


def felt(state: State, view: Facts) -> Facts:
    fight, seen = state.fight, view["combatants"]
    if fight is None:
        return {"places": [], "deck": None, "fighting": False, "until": None}
    queued = [who for turn in reversed(fight.turns) for who in turn.followers]
    by_card = [who for _, who in turns.still_to_act(state, fight)] if fight.turns else []
    coming = [who for who in (*queued, *by_card) if who in seen]
    hand_of = {who: number for number, hand in enumerate(fight.hands) for who in hand.members}
    hands: dict[int, list[Facts]] = {}
    for who in dict.fromkeys((*view["order"], *seen)):  # late arrivals come last
        if who in hand_of:
            hands.setdefault(hand_of[who], []).append(seen[who])
    places = []
    for members in hands.values():
        first, standing = members[0], [one for one in members if one["status"] == "up"] or members
        places.append(
            {
                "id": first["id"],
                "name": standing[0]["name"] if len(standing) == 1 else first["group"],
                "count": len(standing),
                "seat": first.get("seat"),
                "hidden": first.get("hidden", False),
                "card": None if "chosen" in first else first["card"],
                "hand_size": first.get("hand_size", 0),
                "word": _word(fight, members, view, coming),
            }
        )
    until = view.get("last_round_of_deal")
    return {"places": places, "deck": view.get("deck"), "fighting": True, "until": until}
