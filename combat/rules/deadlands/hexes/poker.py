"""The best five-card poker hand among any number of cards, with Jokers wild."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Annotated, NamedTuple

from pydantic import AfterValidator

from combat.rules.engine.fields import Name, fold
from combat.rules.playing_cards import JOKERS, RANKS, SUITS, rank_name
from combat.rules.words import listed, quoted

POKER_CARDS = 5
HANDS = (
    *("High card", "Pair", "Two pair", "Three of a kind", "Straight", "Flush", "Full house"),
    *("Four of a kind", "Straight flush", "Five of a kind"),
)
_RUNS = tuple((*RANKS, "A")[top : top + 5] for top in range(10))


class PokerHand(NamedTuple):
    name: str
    ranks: tuple[str, ...]  # those that it is named for, the more important first

    def beats_or_is(self, name: str) -> bool:
        return HANDS.index(self.name) >= HANDS.index(name)

    def __str__(self) -> str:
        names = [rank_name(rank) for rank in self.ranks]
        if self.name in {"High card", "Straight", "Flush", "Straight flush"}:
            return f"{self.name}, {names[0]} high"
        return f"{self.name}, {listed(name + 's' for name in names)}"


def read_hand(written: str) -> str:
    for name in HANDS:
        if fold(written) in {fold(name), fold(name) + "s"}:
            return name
    raise ValueError(f"{quoted(written)} is not a poker hand. Use {listed(HANDS, 'or')}.")


HandName = Annotated[Name, AfterValidator(read_hand)]


def _hands(cards: Sequence[str]) -> Iterator[PokerHand]:
    """Every hand that the cards can make, best first."""
    wild = sum(card in JOKERS for card in cards)
    held = Counter(card[:-1] for card in cards if card not in JOKERS)
    suits = [{c[:-1] for c in cards if c not in JOKERS and c[-1] == suit} for suit in SUITS]

    def sets(name: str, *sizes: int) -> Iterator[PokerHand]:
        for ranks in permutations(RANKS, len(sizes)):
            if sum(max(0, n - held[rank]) for rank, n in zip(ranks, sizes, strict=True)) <= wild:
                yield PokerHand(name, ranks)

    def runs(name: str, among: Sequence[set[str]]) -> Iterator[PokerHand]:
        for run in _RUNS:
            if any(len(set(run) - ranks) <= wild for ranks in among):
                yield PokerHand(name, run[:1])

    yield from sets("Five of a kind", 5)
    yield from runs("Straight flush", suits)
    yield from sets("Four of a kind", 4)
    yield from sets("Full house", 3, 2)
    for rank in RANKS:
        if any(len(ranks) + wild >= 5 and (wild or rank in ranks) for ranks in suits):
            yield PokerHand("Flush", (rank,))
    yield from runs("Straight", [set(held)])
    yield from sets("Three of a kind", 3)
    yield from sets("Two pair", 2, 2)
    yield from sets("Pair", 2)
    yield from sets("High card", 1)


def best_hand(cards: Sequence[str]) -> PokerHand:
    return next(_hands(cards))
