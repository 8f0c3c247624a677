"""Who has just attacked whom, so that the page can show it on the floor."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from combat.rules.engine.events import Event
from combat.rules.engine.perception import AnyPerception
from combat.screens.fragment import Fragment

_MOST_SHOWN = 30


class Attack(NamedTuple):
    who: str
    target: str
    hit: bool


@dataclass(frozen=True)
class Attacks(Fragment):
    template = "table/scene/attacks.html"
    version: int
    attacks: tuple[Attack, ...]


def attacks_seen(seen: AnyPerception, heard: Iterable[Event | None], version: int) -> list[Attacks]:
    """In any game, an attack is an event with a `target` and a `hit`.

    Only one that the seat was told of counts, and only between tokens that it sees.
    """
    told = [vars(event) for event in heard if event and {"target", "hit"} <= vars(event).keys()]
    if not (told and seen.mat):
        return []
    ids = {one.name: one.id for one in seen.combatants.values() if one.at}
    attacks = tuple(
        Attack(ids[event["who"]], ids[event["target"]], event["hit"])
        for event in told
        if event["who"] in ids and event["target"] in ids
    )
    return [Attacks("scene-attacks", version, attacks[:_MOST_SHOWN])] if attacks else []
