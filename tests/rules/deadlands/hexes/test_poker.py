from collections import Counter
from functools import cache
from itertools import combinations, product
from random import Random

import pytest

from combat.rules.deadlands.hexes.poker import best_hand
from combat.rules.playing_cards import DECK

VALUES = {rank: value for value, rank in enumerate([*"23456789", "10", *"JQKA"], 2)}
WORST_TO_BEST = (
    *("High card", "Pair", "Two pair", "Three of a kind", "Straight", "Flush", "Full house"),
    *("Four of a kind", "Straight flush", "Five of a kind"),
)
SETS = {(5,): 9, (4, 1): 7, (3, 2): 6, (3, 1, 1): 3, (2, 2, 1): 2, (2, 1, 1, 1): 1}


@cache
def score(values, is_suited):
    """Five natural cards: the kind of hand, then the ranks that it is named for."""
    groups = sorted(((count, value) for value, count in Counter(values).items()), reverse=True)
    scores = [(0, groups[0][1])]
    if shape := SETS.get(tuple(count for count, _ in groups)):
        scores.append((shape, *(value for count, value in groups if count > 1)))
    elif values[4] - values[0] == 4 or values == (2, 3, 4, 5, 14):
        scores.append((8 if is_suited else 4, 5 if values[0::4] == (2, 14) else values[4]))
    if is_suited:
        scores.append((5, values[4]))
    return max(scores)


def brute_force(cards):
    """Every five of the cards, with every rank for each Joker."""
    scores = []
    for five in combinations(cards, 5):
        plain = [card for card in five if card not in {"RJ", "BJ"}]
        is_suited = len({card[-1] for card in plain}) == 1
        for wild in product(VALUES.values(), repeat=5 - len(plain)):
            values = tuple(sorted([*(VALUES[card[:-1]] for card in plain), *wild]))
            scores.append(score(values, is_suited))
    return max(scores)


def test_the_best_hand_agrees_with_brute_force():
    random, kinds = Random(1), set()
    # Thin decks make the rare hands common.
    decks = (
        DECK,
        [card for card in DECK if card[-1] in "SJ"],
        [card for card in DECK if card[-1] in "SHJ"],
        [card for card in DECK if card[0] in "A2345RB"],
    )
    for deck, size, _ in product(decks, (5, 6, 7, 8), range(60)):
        cards = random.sample(deck, size)
        hand = best_hand(cards)
        found = (WORST_TO_BEST.index(hand.name), *(VALUES[rank] for rank in hand.ranks))
        assert found == brute_force(cards), cards
        kinds.add(hand.name)
    assert kinds == set(WORST_TO_BEST)


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ("AS 2H 3D 4C 5S", "Straight, 5 high"),
        ("QS KH AD 2C 3S", "High card, Ace high"),
        ("KS KH 4D 4C RJ", "Full house, Kings and 4s"),
        ("9S 9H 9D RJ BJ", "Five of a kind, 9s"),
    ],
)
def test_a_hand_is_put_into_words(cards, words):
    assert str(best_hand(cards.split())) == words
