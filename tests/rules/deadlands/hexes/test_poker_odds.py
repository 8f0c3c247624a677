"""The odds of poker hands against a count of every draw, which reads hands in its own way."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb, prod, sqrt

import icepool
import pytest

from combat.rules.deadlands.hexes.poker import HANDS, best_hand
from combat.rules.deadlands.hexes.poker_odds import chance_of_hand
from combat.rules.playing_cards import DECK, JOKERS, RANKS

RUNS = [{(top + step) % 13 for step in range(5)} for top in range(10)]


@cache
def has_run(ranks, wild):
    return any(len(run.intersection(ranks)) + wild >= 5 for run in RUNS)


def without_suits(held, wild):
    """The best hand's place in `HANDS`, from how many are held of each rank."""
    first, second, *_ = *sorted(held.values(), reverse=True), 0
    made = {
        0: True,
        1: first + wild >= 2,
        2: second >= 2,
        3: first + wild >= 3,
        4: has_run(tuple(held), wild),
        6: min(first, 3) + min(second, 2) + wild >= 5,
        7: first + wild >= 4,
        9: first + wild >= 5,
    }
    return max(place for place, is_made in made.items() if is_made)


def in_one_suit(ranks, wild):
    return 0 if len(ranks) + wild < 5 else 8 if has_run(ranks, wild) else 5


@cache
def draws_making(cards):
    """How many draws make each hand. Up to seven cards, only one suit can hold a flush."""
    counts = Counter()
    for wild, jokers in enumerate((1, 2, 1)):
        for ranks in combinations_with_replacement(range(13), cards - wild):
            held = Counter(ranks)
            plain, left = without_suits(held, wild), prod(comb(4, n) for n in held.values())
            for size in range(5 - wild, len(held) + 1):
                for suited in combinations(held, size):
                    ways = 4 * prod(comb(3, n - (rank in suited)) for rank, n in held.items())
                    counts[max(plain, in_one_suit(suited, wild))] += ways * jokers
                    left -= ways
            counts[plain] += left * jokers
    assert counts.total() == comb(54, cards)
    return counts


def chance_by_counting(hand, cards):
    made = sum(n for place, n in draws_making(cards).items() if place >= HANDS.index(hand))
    return Fraction(made, comb(54, cards))


@pytest.mark.soak
def test_every_hand_has_the_chance_that_counting_every_draw_gives(size):
    for cards in size((5, 6), (5, 6, 7)):
        for hand in HANDS:
            assert chance_of_hand(hand, cards) == chance_by_counting(hand, cards), (hand, cards)


@pytest.mark.parametrize("cards", [8, 11, 15])
def test_five_of_a_kind_in_a_large_draw(cards):
    deck = icepool.Deck(range(13), times=4)
    ways = sum(
        comb(2, wild)
        * comb(52, cards - wild)
        * deck.deal(cards - wild).largest_count().probability(">=", 5 - wild)
        for wild in (1, 2)
    )
    assert chance_of_hand("Five of a kind", cards) == ways / comb(54, cards)


@pytest.mark.parametrize("cards", [5, 9, 13])
def test_seeded_draws_are_read_alike_and_make_each_hand_as_often_as_its_odds_say(cards):
    shuffler, draws, made = random.Random(cards), 600, []
    for _ in range(draws):
        drawn = shuffler.sample(DECK, cards)
        plain = sorted((RANKS.index(c[:-1]), c[-1]) for c in drawn if c not in JOKERS)
        wild = cards - len(plain)
        suits = (tuple(rank for rank, its in plain if its == suit) for suit in "SHDC")
        ranks = Counter(rank for rank, _ in plain)
        made.append(max(without_suits(ranks, wild), *(in_one_suit(s, wild) for s in suits)))
        assert best_hand(drawn).name == HANDS[made[-1]], drawn
    for place, hand in enumerate(HANDS):
        chance = chance_of_hand(hand, cards)
        spread = sqrt(draws * chance * (1 - chance))
        assert abs(sum(best >= place for best in made) - draws * chance) <= 4 * spread + 1, hand
