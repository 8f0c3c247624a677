"""What a state's documents point at, going by the names that every game gives such fields."""

import re
from collections.abc import Container, Iterator
from typing import Any

from combat.exchange.places import Fault, Place, walk, written
from combat.rules.core.documents import Document
from combat.rules.words import quoted

_CARD = re.compile(r"(10|[2-9AKQJ])[SHDC]|[RB]J")
_LISTING_COMBATANTS = {"members", "surprised"}
_NAMING_COMBATANTS = {"who", "waiting", "followers", "turns", *_LISTING_COMBATANTS}
_KEYED_BY_COMBATANT = {"holds", "work"}
_HOLDING_CARDS = {"cards", "discards", "further"}


def _strings(document: Document, place: Place) -> Iterator[tuple[Place, str, str]]:
    """Each with the name of the field that it is in, alone or as an item of a list."""
    for at, value in walk(document, place):
        if isinstance(value, str):
            yield at, str(at[-2] if isinstance(at[-1], int) else at[-1]), value


def nobody(place: Place, who: object) -> Fault:
    return Fault(place, f"no combatant has the id {quoted(who)}")


def check_card(place: Place, card: str) -> None:
    if not _CARD.fullmatch(card):
        raise Fault(place, f"{quoted(card)} is not a card. Cards are like AS, 10H, 2C, RJ and BJ")


def check_setting(setting: Document, combatants: Container[str]) -> None:
    for place, field, value in _strings(setting, ("setting",)):
        if field == "who" and value not in combatants:
            raise nobody(place, value)
        if field in _HOLDING_CARDS:
            check_card(place, value)


def check_fight(fight: Document, combatants: Container[str]) -> None:
    """A fight has one deck, so each card is in one place."""
    first: dict[tuple[Place, str], Place] = {}
    for place, field, value in _strings(fight, ("fight",)):
        if field in _NAMING_COMBATANTS and value not in combatants:
            raise nobody(place, value)
        if field in _HOLDING_CARDS:
            check_card(place, value)
        if field in _HOLDING_CARDS | _LISTING_COMBATANTS:
            among = () if field in _HOLDING_CARDS else tuple(s for s in place if isinstance(s, str))
            if (other := first.setdefault((among, value), place)) != place:
                raise Fault(place, f"{quoted(value)} is in two places: here and {written(other)}")
    for field in _KEYED_BY_COMBATANT & fight.keys():
        for who in fight[field]:
            if who not in combatants:
                raise nobody(("fight", field, who), who)
    for place, value in walk(fight, ("fight",)):
        _check_kept(place, value)


def _check_kept(place: Place, hand: Any) -> None:
    if isinstance(hand, dict) and isinstance(kept := hand.get("kept"), str):
        check_card((*place, "kept"), kept)
        if hand.get("cards") and kept not in hand["cards"]:
            raise Fault((*place, "kept"), f"{quoted(kept)} is not among that hand's cards")
