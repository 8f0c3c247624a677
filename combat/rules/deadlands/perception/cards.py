"""The cards, as a seat knows them: hands, the order of play and the deck."""

from collections.abc import Mapping, Sequence

from combat.rules.deadlands.initiative import turns
from combat.rules.deadlands.initiative.cards import best_card, keepable
from combat.rules.deadlands.perception.seen import Seen
from combat.rules.deadlands.state import Fight, Hand, State
from combat.rules.engine.turn_status import TurnStatus
from combat.rules.engine.viewer import Viewer
from combat.rules.fudge.dice import Roll
from combat.rules.value import Value

_InOrder = Mapping[str, None]  # ids, which are quick to find


class SeenHand(Value):
    size: int
    is_chosen: bool
    is_shown: bool  # the kept card is face up
    is_bust: bool
    cards: tuple[str, ...] | None  # for whoever controls it
    kept: str | None  # for them, and once it is face up for everyone


class OpenHand(Value):
    """A hand that is still face down, as whoever chooses from it sees it."""

    who: str
    cards: tuple[str, ...]
    keepable: tuple[str, ...]
    best: str | None
    kept: str | None
    roll: Roll | None


class Deck(Value):
    left: int
    reshuffle_due: bool


class Place(Value):
    """One hand's place in the order of play."""

    members: tuple[Seen, ...]
    hand: SeenHand
    status: TurnStatus
    statuses: tuple[TurnStatus, ...]  # of each member, where there are several


def see_hand(hand: Hand, *, is_controlled: bool) -> SeenHand:
    return SeenHand(
        size=len(hand.cards),
        is_chosen=hand.kept is not None,
        is_shown=hand.shown,
        is_bust=hand.is_bust,
        cards=hand.cards if is_controlled else None,
        kept=hand.kept if is_controlled or hand.shown else None,
    )


def open_hands(state: State, fight: Fight, viewer: Viewer) -> tuple[OpenHand, ...]:
    """The undecided first. The GM is spared the foes' hands that chose for themselves."""
    hands = []
    for hand in fight.hands:
        if hand.shown or not viewer.controls(one := state.combatants[hand.members[0]]):
            continue
        if viewer.is_gm and one.seat is None and one.keeps_best and hand.kept:
            continue
        cards, best = hand.cards, best_card(hand.cards) if hand.cards else None
        hands.append(OpenHand(one.id, cards, tuple(keepable(cards)), best, hand.kept, hand.roll))
    return tuple(sorted(hands, key=lambda hand: hand.kept is not None))


def places(
    state: State, fight: Fight, seen: Mapping[str, Seen], order: Sequence[str]
) -> tuple[Place, ...]:
    """The hands of those who are seen, first to last. Late arrivals come at the end."""
    queued = [who for turn in reversed(fight.turns) for who in turn.followers]
    by_card = [who for _, who in turns.still_to_act(state, fight)] if fight.turns else []
    coming = dict.fromkeys(who for who in (*queued, *by_card) if who in seen)
    number_of = {who: number for number, hand in enumerate(fight.hands) for who in hand.members}
    sharing: dict[int, list[Seen]] = {}
    for who in dict.fromkeys((*order, *seen)):
        if who in number_of:
            sharing.setdefault(number_of[who], []).append(seen[who])
    return tuple(
        Place(
            tuple(members),
            see_hand(fight.hands[number], is_controlled=members[0].is_controlled),
            _status(fight, fight.hands[number], members, coming),
            tuple(_status(fight, fight.hands[number], [one], coming) for one in members)
            if len(members) > 1
            else (),
        )
        for number, members in sharing.items()
    )


def _status(fight: Fight, hand: Hand, members: Sequence[Seen], coming: _InOrder) -> TurnStatus:
    ids = {one.id for one in members}
    if fight.current in ids:
        return "acting"
    if not ids.isdisjoint(fight.holds):
        return "holding"
    if not any(one.is_up for one in members):
        return "dead" if all(one.is_dead for one in members) else "down"
    if not hand.shown:
        return "ready" if hand.kept else "choosing"
    if len(fight.turns) > 1 and any(turn.who in ids for turn in fight.turns):
        return "interrupted"
    if not coming.keys().isdisjoint(ids):
        return "next" if next(iter(coming)) in ids else ""
    if fight.round == 1 and ids.issubset(fight.surprised):
        return "surprised"
    return "next round" if fight.turns and ids.isdisjoint(fight.acted) else "acted"
