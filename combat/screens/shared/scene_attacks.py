"""The attacks and powers that have just happened, so that the page can show them on the floor."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from combat.rules.engine.attack_event import AttackEvent
from combat.rules.engine.events import Event
from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.scene import Point
from combat.rules.powers.aims import CONE_DEGREES
from combat.rules.powers.landing import Landing, PowerEvent
from combat.screens.fragment import Fragment

_MOST_SHOWN = 30


class Attack(NamedTuple):
    who: str
    target: str
    hit: bool


class Blast(NamedTuple):
    """A power. It has only the places and the tokens that the seat sees."""

    shape: str
    works: bool
    user: str | None
    caught: tuple[str, ...]
    size: float | None
    place: Point | None  # a burst's centre, or the middle of a cone's far edge
    meant_for: Point | None
    degrees: int = CONE_DEGREES


class Attacks(Fragment):
    template = "table/scene/attacks.html"
    version: int
    attacks: tuple[Attack, ...]
    blasts: tuple[Blast, ...]


def _blast(seen: AnyPerception, landing: Landing, placed: dict[str, Point]) -> Blast:
    start, place, meant = placed.get(landing.user), landing.place, landing.meant_for
    if landing.shape != "cone":
        place = place if place and seen.sees(place) else None
    elif start and place:
        # How far off it was pointed could tell where someone unseen stands.
        share = (landing.size or 0) / (math.dist(start, place) or 1)
        place = start[0] + (place[0] - start[0]) * share, start[1] + (place[1] - start[1]) * share
    else:
        place = None
    return Blast(
        shape=landing.shape,
        works=landing.works,
        user=landing.user if start else None,
        caught=tuple(who for who in landing.caught if who in placed)[:_MOST_SHOWN],
        size=landing.size if place else None,
        place=place,
        meant_for=meant if place and meant and seen.sees(meant) else None,
    )


def attacks_seen(seen: AnyPerception, heard: Iterable[Event | None], version: int) -> list[Attacks]:
    """Only what the seat was told of counts, and an attack only between tokens that it sees."""
    told = [event for event in heard if isinstance(event, AttackEvent | PowerEvent)]
    if not (told and seen.mat):
        return []
    placed = {one.id: one.at for one in seen.combatants.values() if one.at}
    attacks = tuple(
        Attack(event.who_id, event.target_id, event.hit)
        for event in told
        if isinstance(event, AttackEvent) and {event.who_id, event.target_id} <= placed.keys()
    )[:_MOST_SHOWN]
    landings = (event.landing for event in told if isinstance(event, PowerEvent) and event.landing)
    blasts = tuple(_blast(seen, landing, placed) for landing in landings)[:_MOST_SHOWN]
    return [Attacks("scene-attacks", version, attacks, blasts)] if attacks or blasts else []
