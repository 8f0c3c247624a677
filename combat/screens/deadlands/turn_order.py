"""The row of cards across the top of the table."""

from combat.rules.deadlands.perception.cards import Deck, Place
from combat.rules.deadlands.perception.seen import Seen
from combat.rules.deadlands.perception.table import Perception
from combat.rules.engine.turn_status import TurnStatus
from combat.rules.memo import memoized_latest
from combat.screens.fragment import Fragment, Partial
from combat.screens.shared.cards import Card
from combat.screens.shared.face import Face, face_of
from combat.screens.shared.tags import concealment
from combat.screens.shared.turn_order import TurnGroup, TurnWord, group_word, turn_face, verdict


class HeldCard(Partial):
    """A card, with the face of whoever acts on it."""

    template = "deadlands/held_card.html"
    key: str
    face: Face
    card: Card | None  # None while face down
    hand_size: int


class TurnCard(Fragment):
    """One card in the turn order."""

    template = "deadlands/turn_card.html"
    who: str
    name: str
    piece: HeldCard
    word: TurnWord


class TurnCards(Fragment):
    template = "deadlands/turn_cards.html"
    cards: tuple[TurnCard | TurnGroup, ...]
    is_fight: bool


class DeckNotes(Fragment):
    template = "deadlands/deck_notes.html"
    last_round_of_deal: int | None
    deck: Deck | None


def turn_order(seen: Perception) -> tuple[Partial, ...]:
    cards = TurnCards("places", tuple(map(_turn_card, seen.places)), seen.is_fight)
    return verdict(seen), cards, DeckNotes("deck-notes", seen.last_round_of_deal, seen.deck)


def _held_card(one: Seen, face_up: str | None, hand_size: int) -> HeldCard:
    return HeldCard(one.id, face_of(one), Card(face_up) if face_up else None, hand_size)


@memoized_latest
def _card_of_one(one: Seen, face_up: str | None, hand_size: int, status: TurnStatus) -> TurnCard:
    word = TurnWord(f"word-{one.id}", status, concealment=concealment(one))
    return TurnCard(f"place-{one.id}", one.id, one.name, _held_card(one, face_up, hand_size), word)


def _turn_card(place: Place) -> TurnCard | TurnGroup:
    first, hand = place.members[0], place.hand
    face_up = hand.kept if hand.is_shown else None
    if len(place.members) == 1:
        return _card_of_one(first, face_up, hand.size, place.status)
    piece = _held_card(first, face_up, hand.size)
    members = tuple(map(turn_face, place.members, place.statuses))
    word = group_word(first.id, place.members, place.status)
    return TurnGroup(f"group-place-{first.id}", first.group or first.name, piece, word, members)
