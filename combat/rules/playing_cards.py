"""The 54 cards, from highest to lowest."""

from collections.abc import Collection
from typing import Annotated

from pydantic import AfterValidator

from combat.rules.chance import Chance
from combat.rules.words import quoted

RED_JOKER, BLACK_JOKER = JOKERS = ("RJ", "BJ")
RANKS = ("A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2")
SUITS = {"S": "Spades", "H": "Hearts", "D": "Diamonds", "C": "Clubs"}
PIPS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
DECK = (RED_JOKER, *(rank + suit for rank in RANKS for suit in SUITS), BLACK_JOKER)
PLACE = {card: place for place, card in enumerate(DECK)}
_COURT = {"A": "Ace", "K": "King", "Q": "Queen", "J": "Jack"}


def _read_card(written: str) -> str:
    if written.upper() not in PLACE:
        raise ValueError(f"{quoted(written)} is not a card. Write AS, 10H, 2C, RJ or BJ.")
    return written.upper()


Card = Annotated[str, AfterValidator(_read_card)]


def rank_name(rank: str) -> str:
    return _COURT.get(rank, rank)


def card_name(card: str) -> str:
    if card in JOKERS:
        return "Red Joker" if card == RED_JOKER else "Black Joker"
    return f"{rank_name(card[:-1])} of {SUITS[card[-1]]}"


def short_name(card: str) -> str:
    return card_name(card) if card in JOKERS else card[:-1] + PIPS[card[-1]]


def draw_from_fresh_deck(
    chance: Chance, count: int, without: Collection[str] = ()
) -> tuple[str, ...]:
    left, drawn = [card for card in DECK if card not in without], []
    for _ in range(min(count, len(left))):
        drawn.append(chance.card(left))
        left.remove(drawn[-1])
    return tuple(drawn)
