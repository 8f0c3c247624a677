"""The row of cards across the top of the table."""

from dataclasses import dataclass

from combat.rules.deadlands.perception.cards import Deck, Place
from combat.rules.deadlands.perception.table import Perception
from combat.screens.deadlands.cards import Card
from combat.screens.fragment import Fragment, Partial
from combat.screens.shared.turn_order import TurnWord


@dataclass(frozen=True)
class TurnCard(Fragment):
    """One card in the turn order."""

    template = "deadlands/turn_card.html"
    who: str
    name: str
    card: Card | None  # None while face down
    hand_size: int
    word: TurnWord


@dataclass(frozen=True)
class TurnCards(Fragment):
    template = "deadlands/turn_cards.html"
    cards: tuple[TurnCard, ...]
    is_fight: bool


@dataclass(frozen=True)
class DeckNotes(Partial):
    template = "deadlands/deck_notes.html"
    last_round_of_deal: int | None
    deck: Deck | None


def turn_order(seen: Perception) -> tuple[Partial, ...]:
    cards = TurnCards("places", tuple(map(_turn_card, seen.places)), seen.is_fight)
    return cards, DeckNotes(seen.last_round_of_deal, seen.deck)


def _turn_card(place: Place) -> TurnCard:
    first, hand = place.members[0], place.hand
    standing = [one for one in place.members if one.is_up] or place.members
    return TurnCard(
        id=f"place-{first.id}",
        who=first.id,
        name=standing[0].name if len(standing) == 1 else first.group,
        card=Card(hand.kept) if hand.is_shown and hand.kept else None,
        hand_size=hand.size,
        word=TurnWord(f"word-{first.id}", place.status, len(standing), bool(first.hidden)),
    )
