"""The row of cards across the top of the table."""

from dataclasses import dataclass

from combat.rules.deadlands.perception.cards import Deck, Place
from combat.rules.deadlands.perception.table import Perception
from combat.screens.deadlands.cards import Card
from combat.screens.fragment import Fragment, Partial
from combat.screens.shared.face import Face, face_of
from combat.screens.shared.turn_order import TurnGroup, TurnWord, group_word, turn_face, verdict


@dataclass(frozen=True)
class HeldCard(Partial):
    """A card, with the face of whoever acts on it."""

    template = "deadlands/held_card.html"
    key: str
    face: Face
    card: Card | None  # None while face down
    hand_size: int


@dataclass(frozen=True)
class TurnCard(Fragment):
    """One card in the turn order."""

    template = "deadlands/turn_card.html"
    who: str
    name: str
    piece: HeldCard
    word: TurnWord


@dataclass(frozen=True)
class TurnCards(Fragment):
    template = "deadlands/turn_cards.html"
    cards: tuple[TurnCard | TurnGroup, ...]
    is_fight: bool


@dataclass(frozen=True)
class DeckNotes(Fragment):
    template = "deadlands/deck_notes.html"
    last_round_of_deal: int | None
    deck: Deck | None


def turn_order(seen: Perception) -> tuple[Partial, ...]:
    cards = TurnCards("places", tuple(map(_turn_card, seen.places)), seen.is_fight)
    return verdict(seen), cards, DeckNotes("deck-notes", seen.last_round_of_deal, seen.deck)


def _turn_card(place: Place) -> TurnCard | TurnGroup:
    first, hand = place.members[0], place.hand
    card = Card(hand.kept) if hand.is_shown and hand.kept else None
    piece = HeldCard(first.id, face_of(first), card, hand.size)
    if len(place.members) == 1:
        word = TurnWord(f"word-{first.id}", place.status, is_hidden=bool(first.hidden))
        return TurnCard(f"place-{first.id}", first.id, first.name, piece, word)
    members = tuple(map(turn_face, place.members, place.statuses))
    word = group_word(first.id, place.members, place.status)
    return TurnGroup(f"group-place-{first.id}", first.group or first.name, piece, word, members)
