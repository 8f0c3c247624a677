"""A group as one thing on the screen: its name, how it fares, and what it can do together."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2s

from combat.rules.commands.giving_up import BringBack, Flee, Surrender
from combat.rules.engine.seen import AnySeen
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, command
from combat.screens.shared.wounds import health_of


class GroupButtons(Partial):
    """For the GM. Each command reaches the whole of that member's group."""

    template = "table/group_buttons.html"
    group: str
    buttons: tuple[tuple[str, Payload], ...]


def group_key(one: AnySeen) -> str:
    """For an id that outlasts any member. A player's character is never folded away."""
    return _key(one.side, one.group) if one.group and not one.seat else ""


@lru_cache(maxsize=1024)
def _key(side: str, group: str) -> str:
    return blake2s(f"{side} {group}".encode(), digest_size=5).hexdigest()


def _state_of(one: AnySeen) -> str:
    if not one.is_up:
        return one.status
    return one.gave_up or (health_of(one) if one.worst_wound else "unhurt")


def how_they_fare(members: Sequence[AnySeen]) -> str:
    """Such as "2 unhurt, 1 Hurt"."""
    states = Counter(map(_state_of, members))
    return ", ".join(f"{states[s]} {s}" for s in sorted(states, key=lambda s: s != "unhurt"))


def group_buttons(members: Sequence[AnySeen]) -> GroupButtons:
    up = [one for one in members if one.is_up]
    choices = (
        ("Flee", Flee, [one for one in up if one.gave_up != "fled"]),
        ("Surrender", Surrender, [one for one in up if not one.gave_up]),
        ("Bring back", BringBack, [one for one in up if one.gave_up]),
    )
    buttons = ((label, command(kind, who=some[0].id)) for label, kind, some in choices if some)
    return GroupButtons(members[0].group, tuple(buttons))
