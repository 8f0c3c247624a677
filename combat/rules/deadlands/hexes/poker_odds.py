"""The exact chance of a poker hand among any number of cards, with two Jokers wild.

It counts the draws that make neither the hand nor a better one, dealing a rank at a time.
A count is a polynomial in the number of cards, packed into one integer, `_WIDTH` bits to a term.
"""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb

from combat.rules.deadlands.hexes.poker import HANDS
from combat.rules.playing_cards import DECK, JOKERS, RANKS

_WIDTH = 64
_RANKS = len(RANKS)
# A set of ranks is a mask, with the Ace lowest. The last run goes round to it.
_RUNS = (*(0b11111 << low for low in range(_RANKS - 4)), 0b1111 << _RANKS - 4 | 1)
_HOLDINGS = tuple(product((0, 1), repeat=4))  # of one rank, by suit
_BARRED = -1

Sets = tuple[int, int]  # the sizes of the two largest sets of one rank
Steps = list[list[int]]
_SETS_FOR: Mapping[str, Sets] = {
    "Pair": (2, 0),
    "Two pair": (2, 2),
    "Three of a kind": (3, 0),
    "Full house": (3, 2),
    "Four of a kind": (4, 0),
    "Five of a kind": (5, 0),
}


def _is_free_of(barred: str, ranks: int, wild: int) -> bool:
    """`barred` is five in a `run`, any `five`, or nothing."""
    among = {"run": _RUNS, "five": (ranks,), "": ()}[barred]
    return all((ranks & some).bit_count() + wild < 5 for some in among)


@cache
def _steps(barred: str, wild: int) -> Steps:
    """Reads a set of ranks from step 0. Each step names the next, without the rank and with it.

    Beginnings that allow the same endings share a step, which keeps the steps few.
    """
    allowed = frozenset(ranks for ranks in range(1 << _RANKS) if _is_free_of(barred, ranks, wild))
    endings, steps = [(0, allowed)], []
    numbers = {endings[0]: 0}
    for rank, rest in endings:
        onward = []
        for held in (0, 1):
            after = rank + 1, frozenset(ranks >> 1 for ranks in rest if ranks & 1 == held)
            if after[1] and rank < _RANKS and after not in numbers:
                numbers[after] = len(endings)
                endings.append(after)
            onward.append(numbers.get(after, _BARRED))
        steps.append(onward)
    return steps


@cache
def _holdings(hand: str, wild: int, sets: Sets) -> list[tuple[tuple[int, ...], int, Sets]]:
    """What may be held of the next rank, how many cards that is, and the sets that it leaves."""
    barred = [_SETS_FOR[name] for name in HANDS[HANDS.index(hand) :] if name in _SETS_FOR]
    takes_two_sets = any(second for _, second in barred)
    holdings = []
    for held in _HOLDINGS:
        first, second, _ = sorted((*sets, sum(held)), reverse=True)
        if all(max(0, a - first) + max(0, b - second) > wild for a, b in barred):
            holdings.append((held, sum(held), (first, second) if takes_two_sets else sets))
    return holdings


@cache
def _short_of(hand: str, wild: int) -> int:
    """The draws of plain cards that, with this many Jokers, make only worse hands."""
    barred = HANDS[HANDS.index(hand) :]
    suit = _steps("five" if "Flush" in barred else "run" * ("Straight flush" in barred), wild)
    any_suit = _steps("run" * ("Straight" in barred), wild)
    # The suits are all alike, so their steps are kept in order.
    counts: dict[tuple[tuple[int, ...], int, Sets], int] = {((0,) * 4, 0, (0, 0)): 1}
    for _ in RANKS:
        after: dict[tuple[tuple[int, ...], int, Sets], int] = defaultdict(int)
        for (suits, ranks, sets), count in counts.items():
            spades, hearts, diamonds, clubs = (suit[step] for step in suits)
            for (s, h, d, c), cards, sets_after in _holdings(hand, wild, sets):
                onward = sorted((spades[s], hearts[h], diamonds[d], clubs[c]))
                if _BARRED not in {onward[0], ranks_after := any_suit[ranks][cards > 0]}:
                    after[tuple(onward), ranks_after, sets_after] += count << cards * _WIDTH
        counts = after
    return sum(counts.values())


def _term(count: int, cards: int) -> int:
    return (count >> cards * _WIDTH) % (1 << _WIDTH)


@cache
def chance_of_hand(least: str, cards: int) -> Fraction:
    """Of that hand or a better one, in a draw of five cards up to the whole deck."""
    if least == HANDS[0]:
        return Fraction(1)
    short = sum(
        comb(len(JOKERS), wild) * _term(_short_of(least, wild), cards - wild)
        for wild in range(len(JOKERS) + 1)
    )
    return 1 - Fraction(short, comb(len(DECK), cards))
