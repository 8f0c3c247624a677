"""Playing cards, face up."""

from combat.rules.playing_cards import JOKERS, PIPS, RED_JOKER, card_name
from combat.screens.fragment import Partial


class Card(Partial):
    template = "table/card.html"
    code: str

    @property
    def name(self) -> str:
        return card_name(self.code)

    @property
    def is_joker(self) -> bool:
        return self.code in JOKERS

    @property
    def is_red(self) -> bool:
        return self.code == RED_JOKER or self.code[-1] in "HD"

    @property
    def pip(self) -> str:
        return PIPS[self.code[-1]]


class SmallCards(Partial):
    template = "table/small_cards.html"
    cards: tuple[Card, ...]


def small_cards(codes: tuple[str, ...]) -> SmallCards:
    return SmallCards(tuple(map(Card, codes)))
