"""A private hand, and the Marshal's list of those still choosing."""

from combat.rules.deadlands.initiative.choose_card import AlwaysKeepBest, Keep, KeepBestForAll
from combat.rules.deadlands.perception.cards import OpenHand
from combat.rules.deadlands.perception.table import Perception
from combat.rules.deadlands.ruleset import LADDER
from combat.rules.playing_cards import short_name
from combat.screens.fragment import Fragment, Partial
from combat.screens.payload import Payload, command
from combat.screens.shared.cards import Card, SmallCards, small_cards
from combat.screens.shared.log import ShownRoll, shown_roll


class Hand(Fragment):
    template = "deadlands/hand.html"
    who: str
    name: str
    shows_name: bool
    roll: ShownRoll | None
    cards: tuple[Card, ...]
    keepable: tuple[Card, ...]
    picked: Card | None
    is_kept: bool
    keeps_best: bool

    @property
    def keep(self) -> Payload:
        return command(Keep, who=self.who)

    @property
    def toggle_keeping_best(self) -> Payload:
        return command(AlwaysKeepBest, who=self.who, on=not self.keeps_best)


class Chooser(Fragment):
    """A player's hand, as the Marshal sees it."""

    template = "deadlands/chooser.html"
    who: str
    name: str
    seat: str | None
    cards: SmallCards
    kept: str | None

    @property
    def keep_best(self) -> Payload:
        return command(Keep, who=self.who)


class KeepForAll(Partial):
    template = "deadlands/keep_for_all.html"
    keep = command(KeepBestForAll)


def own_hands(seen: Perception) -> tuple[Hand, ...]:
    hands = seen.open_hands
    shows_names = seen.viewer.is_gm or len(hands) > 1
    ours = (hand for hand in hands if seen.plays(seen.combatants[hand.who]))
    return tuple(_hand(seen, hand, shows_name=shows_names) for hand in ours)


def _hand(seen: Perception, hand: OpenHand, *, shows_name: bool) -> Hand:
    one, picked = seen.combatants[hand.who], hand.kept or hand.best
    return Hand(
        id=f"hand-{one.id}-{''.join(hand.cards)}",
        who=one.id,
        name=one.name,
        shows_name=shows_name,
        roll=shown_roll(hand.roll, LADDER) if hand.roll else None,
        cards=tuple(map(Card, hand.cards)),
        keepable=tuple(map(Card, hand.keepable)),
        picked=Card(picked) if picked else None,
        is_kept=hand.kept is not None,
        keeps_best=bool(one.keeps_best),
    )


def choosers(seen: Perception) -> tuple[Partial, ...]:
    rows = []
    for hand in seen.open_hands:
        if not seen.plays(one := seen.combatants[hand.who]):
            cards, kept = small_cards(hand.cards), hand.kept and short_name(hand.kept)
            rows.append(Chooser(f"chooser-{one.id}", one.id, one.name, one.seat, cards, kept))
    return (KeepForAll(), *rows) if sum(not row.kept for row in rows) > 1 else tuple(rows)
