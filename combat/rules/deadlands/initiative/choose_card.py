"""Choosing which card of a hand to act on."""

from dataclasses import replace

from combat.rules.deadlands.initiative import deck, turns
from combat.rules.deadlands.initiative.cards import best_card, keepable
from combat.rules.deadlands.state import Fight, Hand, Play
from combat.rules.engine.command import Command, OwnCommand
from combat.rules.engine.events import Event, Line
from combat.rules.engine.fields import Id
from combat.rules.fudge.ladder import Ladder
from combat.rules.playing_cards import JOKERS, Card, card_name
from combat.rules.refusal import Refusal


class Chose(Event, kind="deadlands.chose"):
    says = "chooses a card"
    tone = "quiet"


class KeepsBest(Event, kind="deadlands.keeps_best"):
    on: bool

    def line(self, ladder: Ladder) -> Line:
        return self.saying("will always keep the best card" if self.on else "will choose each card")


class CardSet(Event, kind="deadlands.card_set"):
    card: Card
    moved_up: bool = False

    def line(self, ladder: Ladder) -> Line:
        outcome = "that card has been passed, so the turn comes next" if self.moved_up else ""
        return self.saying(f"is given the {card_name(self.card)}", outcome)


def _swap(fight: Fight, old: Hand, new: Hand) -> None:
    fight.hands = tuple(new if hand is old else hand for hand in fight.hands)


def _keep(play: Play, who: str, hand: Hand, card: str) -> None:
    if card != hand.kept:
        _swap(play.running, hand, replace(hand, kept=card))
        play.tell(Chose(who=play.combatants[who].name), play.combatants[who])


class Keep(OwnCommand):
    """With no card named, the best one."""

    do = "keep"
    card: Card | None = None

    def run(self, play: Play) -> None:
        name, hand = play.combatants[self.who].name, play.running.hand_of(self.who)
        if hand is None or hand.is_bust:
            raise Refusal(f"{name} has no hand to choose from.")
        if hand.shown:
            raise Refusal("The cards have been turned over.")
        card = self.card or best_card(hand.cards)
        if card not in hand.cards:
            raise Refusal(f"That card is not in {name}'s hand.", "card")
        if card not in keepable(hand.cards):
            raise Refusal("A hand with a Joker must keep a Joker.", "card")
        _keep(play, self.who, hand, card)


class KeepBestForAll(Command):
    do = "keep_best_for_all"

    def run(self, play: Play) -> None:
        undecided = [hand for hand in play.running.hands if not hand.kept]
        if not undecided:
            raise Refusal("Nobody is choosing a card.")
        for hand in undecided:
            _keep(play, hand.members[0], hand, best_card(hand.cards))


class AlwaysKeepBest(OwnCommand):
    do = "always_keep_best"
    plays = "anywhere"
    on: bool = True

    def run(self, play: Play) -> None:
        one = play.put(replace(play.combatants[self.who], keeps_best=self.on))
        play.tell_of_sheet(KeepsBest(who=one.name, on=self.on), one)
        hand = play.fight and play.fight.hand_of(self.who)
        if self.on and hand and not hand.kept:
            _keep(play, self.who, hand, best_card(hand.cards))


class SetCard(Command):
    """The GM's correction of a card that is face up. It costs nobody their turn."""

    do = "set_card"
    who: Id
    card: Card

    def run(self, play: Play) -> None:
        fight, one = play.running, play.combatants[self.who]
        hand = fight.hand_of(self.who)
        if hand is None or not hand.shown:
            raise Refusal(f"{one.name} has no card face up.")
        if any(self.card in other.cards for other in fight.hands):
            raise Refusal(f"The {card_name(self.card)} is already on the table.", "card")
        fight.discards = tuple(card for card in fight.discards if card != self.card)
        deck.discard(fight, hand.cards)
        fight.reshuffle_due |= self.card in JOKERS
        waiting = [who for _, who in turns.still_to_act(play, fight)]
        _swap(fight, hand, replace(hand, cards=(self.card,), kept=self.card))
        fight.moved_up = ()
        coming = {who for _, who in turns.still_to_act(play, fight)}
        fight.moved_up = tuple(who for who in waiting if who not in coming)
        play.tell(CardSet(who=one.name, card=self.card, moved_up=self.who in fight.moved_up), one)
