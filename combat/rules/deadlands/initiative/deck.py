"""The action deck: drawing, discarding and reshuffling."""

from collections.abc import Iterable

from combat.rules.deadlands.state import Fight, Play
from combat.rules.engine.events import Event
from combat.rules.playing_cards import DECK, JOKERS, PLACE


class Reshuffled(Event, kind="deadlands.reshuffled"):
    says = "A Joker was drawn, so the whole deck is reshuffled"
    rule = "initiative"


class DiscardsReturned(Event, kind="deadlands.discards_returned"):
    says = "The pile runs out, so the discards are shuffled back"
    rule = "initiative"


def pile(fight: Fight) -> list[str]:
    out = {card for hand in fight.hands for card in hand.cards}.union(fight.discards)
    return [card for card in DECK if card not in out]


def cards_to_be_had(fight: Fight) -> int:
    return len(DECK) - sum(len(hand.cards) for hand in fight.hands)


def discard(fight: Fight, cards: Iterable[str]) -> None:
    # Sorted, so that not even the stored order says who threw what away.
    fight.discards = tuple(sorted((*fight.discards, *cards), key=PLACE.__getitem__))


def _take(play: Play, left: list[str]) -> str:
    card = play.chance.card(left)
    left.remove(card)
    return card


def draw(play: Play, count: int) -> tuple[str, ...]:
    fight = play.running
    left, drawn = pile(fight), []
    for _ in range(count):
        if not left:
            left, fight.discards = list(fight.discards), ()
            play.confide(DiscardsReturned())
        drawn.append(_take(play, left))
    fight.reshuffle_due |= any(card in JOKERS for card in drawn)
    return tuple(drawn)


def gather_in(play: Play) -> None:
    """Take back the old cards as a deal begins."""
    fight = play.running
    discard(fight, (card for hand in fight.hands for card in hand.cards))
    fight.hands = ()
    if fight.reshuffle_due:
        fight.discards, fight.reshuffle_due = (), False
        play.confide(Reshuffled())
