"""Initiative: dealing hands, to everyone or to late arrivals, and turning the cards over."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from combat.rules.commands.fights import Start
from combat.rules.deadlands.initiative import deck
from combat.rules.deadlands.initiative.cards import BUST_MARKER, best_card
from combat.rules.deadlands.rolls import gather, throw
from combat.rules.deadlands.ruleset import MEDIOCRE
from combat.rules.deadlands.state import Combatant, Hand, Play, State
from combat.rules.engine.command import Command
from combat.rules.engine.events import Event, Line
from combat.rules.engine.play import NO_FIGHT
from combat.rules.engine.viewer import is_unseen
from combat.rules.fudge.ladder import Ladder
from combat.rules.playing_cards import DECK, Card, short_name
from combat.rules.refusal import refuse_if
from combat.rules.words import counted

MOST_NAMED = 10


class Dealt(Event, kind="deadlands.dealt"):
    says = "The cards are dealt"
    rule = "initiative"


def _hand_name(name: str, members: int) -> str:
    return name if members == 1 else f"{name} ×{members}"


class Drew(Event, kind="deadlands.drew"):
    rule = "initiative"
    count: int
    members: int = 1  # with more, `who` is their group
    cards: tuple[Card, ...] = ()

    def line(self, ladder: Ladder) -> Line:
        if self.count:
            outcome = f"{ladder.word(self.rolls[0].result)}, {counted(self.count, 'card')}"
            line = self.saying("rolls Initiative", outcome)
        else:
            line = self.saying("rolls Initiative", "a bust, so the 2♣", "bad")
        return replace(line, who=_hand_name(self.who, self.members), cards=self.cards)


@dataclass(frozen=True)
class Kept:
    who: str
    card: Card
    members: int = 1

    def __str__(self) -> str:
        return f"{_hand_name(self.who, self.members)} {short_name(self.card)}"


class TurnedOver(Event, kind="deadlands.turned_over"):
    rule = "initiative"
    kept: tuple[Kept, ...]

    def line(self, ladder: Ladder) -> Line:
        shown = ", ".join(map(str, self.kept[:MOST_NAMED]))
        if (more := len(self.kept) - MOST_NAMED) > 0:
            shown += f" and {more} more"
        return self.saying("Cards up", shown)


def _band(one: Combatant) -> object:
    """Those with the same answer share a hand. The hidden never share with the seen."""
    return (one.group, one.sheet.side, is_unseen(one)) if one.group else one.id


def _holder(members: Sequence[Combatant]) -> str:
    return members[0].name if len(members) == 1 else members[0].group


def _bands(combatants: Sequence[Combatant]) -> list[list[Combatant]]:
    bands: dict[object, list[Combatant]] = {}
    for one in combatants:
        bands.setdefault(_band(one), []).append(one)
    return list(bands.values())


def without_cards(state: State) -> list[Combatant]:
    hands = state.fight.hands if state.fight else ()
    dealt = {who for hand in hands for who in hand.members}
    return [one for one in state.fighters() if one.is_up and one.id not in dealt]


def _deal_hands(play: Play, bands: Sequence[Sequence[Combatant]]) -> None:
    fight = play.running
    for number, members in enumerate(bands, 1):
        available = deck.cards_to_be_had(fight)
        if not available:
            return
        first = play.combatants[members[0].id]
        roll = throw(play, gather(play, first, "Initiative"))
        earned = 0 if roll.bust else 1 + max(0, roll.result - MEDIOCRE)
        spare = max(1, available - (len(bands) - number))
        cards = deck.draw(play, min(earned, spare))
        kept = None
        if first.keeps_best or len(cards) < 2:
            kept = best_card(cards) if cards else BUST_MARKER
        ids = tuple(one.id for one in members)
        level = first.sheet.level("Initiative")
        fight.hands += (Hand(members=ids, cards=cards, initiative=level, roll=roll, kept=kept),)
        cover = Drew(who=_holder(members), members=len(members), rolls=(roll,), count=len(cards))
        play.confide(cover.model_copy(update={"cards": cards}), *members, cover=cover)


def why_not_deal(state: State) -> str | None:
    if state.fight is None:
        return NO_FIGHT
    if state.fight.phase != "deal":
        return "No deal is due."
    hands = len(_bands([one for one in state.fighters() if one.is_up]))
    if hands > len(DECK):
        return f"{hands} hands is more than the {len(DECK)} cards. Put some foes into groups."
    return None if hands else "Nobody is up to be dealt in."


def deal(play: Play) -> None:
    refuse_if(why_not_deal(play))
    fight = play.running
    play.tell(Dealt())
    deck.gather_in(play)
    fight.stage, fight.dealt_in_round = "choose", fight.round
    _deal_hands(play, _bands(without_cards(play)))


class Deal(Command):
    do = "deal"
    turn_bound = True

    def run(self, play: Play) -> None:
        deal(play)


class StartAndDeal(Start):
    """`start`, which can also deal in the same press."""

    deal: bool = False

    def run(self, play: Play) -> None:
        super().run(play)
        if self.deal:
            deal(play)


def _left_to(hand: Hand, members: tuple[str, ...]) -> Hand:
    """The roll passes on with the cards, since whoever made it may have left the table."""
    roll = hand.roll and replace(hand.roll, who=members[0])
    return replace(hand, members=members, roll=roll)


def _discard_hands_of_the_absent(play: Play) -> None:
    """The removed give up their cards at once. The fallen keep only a card that is face up."""
    fight, hands = play.running, []
    members = set(fight.members)
    for hand in fight.hands:
        if hand.shown and members.issuperset(hand.members):
            hands.append(hand)
            continue
        left = tuple(
            who
            for who in hand.members
            if who in members and (hand.shown or play.combatants[who].is_up)
        )
        if left:
            hands.append(hand if left == hand.members else _left_to(hand, left))
        else:
            deck.discard(fight, hand.cards)
    fight.hands = tuple(hands)


def _deal_in_late_arrivals(play: Play) -> None:
    fight = play.running
    strangers = []
    for members in _bands(without_cards(play)):
        for index, hand in enumerate(fight.hands):
            if _band(play.combatants[hand.members[0]]) == _band(members[0]):
                joined = replace(hand, members=(*hand.members, *(one.id for one in members)))
                fight.hands = (*fight.hands[:index], joined, *fight.hands[index + 1 :])
                break
        else:
            strangers.append(members)
    _deal_hands(play, strangers)


def _turn_over(play: Play) -> bool:
    """Show the whole deal once all have chosen, or a late arrival's card once it is kept."""
    fight = play.running
    if fight.stage == "choose" and not all(hand.kept for hand in fight.hands):
        return False
    fight.stage = "turns"
    turning = [hand for hand in fight.hands if hand.kept and not hand.shown]
    if not turning:
        return False
    deck.discard(fight, (card for hand in turning for card in hand.cards if card != hand.kept))
    fight.hands = tuple(_shown(hand) if hand in turning else hand for hand in fight.hands)
    turning.sort(key=lambda hand: hand.place(play.combatants[hand.members[0]]))
    for hidden, tell in ((False, play.tell), (True, play.confide)):
        kept = tuple(
            Kept(_holder(members), hand.kept, len(members))
            for hand in turning
            if hand.kept and (members := _members(play, hand, hidden=hidden))
        )
        if kept:
            tell(TurnedOver(kept=kept))
    return True


def _members(state: State, hand: Hand, *, hidden: bool) -> list[Combatant]:
    return [one for who in hand.members if is_unseen(one := state.combatants[who]) == hidden]


def _shown(hand: Hand) -> Hand:
    cards = tuple(card for card in hand.cards if card == hand.kept)
    return replace(hand, cards=cards, roll=None, shown=True)


def settle_cards(play: Play) -> None:
    fight = play.running
    _discard_hands_of_the_absent(play)
    is_new_deal = fight.stage == "deal" and fight.dealt_in_round
    if is_new_deal and play.setting.options.auto_deal and not why_not_deal(play):
        deal(play)
    # Turning over frees cards, for anyone whom the deck had none left for.
    while fight.stage != "deal":
        _deal_in_late_arrivals(play)
        if not _turn_over(play):
            break
