"""Checking a fight from a file: everyone whom it names is there, and it has one deck."""

from collections.abc import Iterator

from combat.rules.deadlands.state import Fight, State
from combat.rules.engine.validation import Placed, Problem, each, repeats, strangers
from combat.rules.words import quoted


def _named(fight: Fight) -> Iterator[Placed]:
    for index, hand in enumerate(fight.hands):
        if hand.roll:
            yield ("fight", "hands", index, "roll", "who"), hand.roll.who
    for index, turn in enumerate(fight.turns):
        yield ("fight", "turns", index, "who"), turn.who
        yield from each(turn.followers, "fight", "turns", index, "followers")
    for who in fight.holds:
        yield ("fight", "holds", who), who
    if declared := fight.declaration:
        yield ("fight", "declaration", "who"), declared.who
        yield from each(declared.targets, "fight", "declaration", "targets")
        yield from each(declared.waiting, "fight", "declaration", "waiting")


def problems(state: State, fight: Fight) -> Iterator[Problem]:
    dealt_in, cards = [], []
    for index, hand in enumerate(fight.hands):
        place = "fight", "hands", index
        dealt_in += each(hand.members, *place, "members")
        cards += each(hand.cards, *place, "cards")
        if hand.cards and hand.kept and hand.kept not in hand.cards:
            yield Problem((*place, "kept"), f"{quoted(hand.kept)} is not among that hand's cards")
    yield from strangers(state, (*dealt_in, *_named(fight)))
    yield from repeats(dealt_in)
    yield from repeats(cards + each(fight.discards, "fight", "discards"))
