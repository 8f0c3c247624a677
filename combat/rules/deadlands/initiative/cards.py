"""Which card of a hand may be kept, and which acts first."""

from collections.abc import Sequence

from combat.rules.playing_cards import JOKERS, PLACE

BUST_MARKER = "2C"


def keepable(hand: Sequence[str]) -> list[str]:
    """A hand with a Joker must keep a Joker."""
    return [card for card in hand if card in JOKERS] or list(hand)


def best_card(hand: Sequence[str]) -> str:
    return min(keepable(hand), key=PLACE.__getitem__)
