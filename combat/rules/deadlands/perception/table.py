"""What a seat knows of a Deadlands table."""

from collections.abc import Mapping

from combat.rules.deadlands.attacks.cover import remembered_cover
from combat.rules.deadlands.chips.chip import Chip
from combat.rules.deadlands.chips.pot import pot
from combat.rules.deadlands.duellists import Duel
from combat.rules.deadlands.duels import duel_in, guns_of
from combat.rules.deadlands.initiative import deal, deck
from combat.rules.deadlands.initiative.intents import in_words
from combat.rules.deadlands.perception import cards
from combat.rules.deadlands.perception.chip_saves import ChipSave, chip_saves
from combat.rules.deadlands.perception.hex_offers import hex_offers
from combat.rules.deadlands.perception.holders import Holder, see_holder
from combat.rules.deadlands.perception.losses import loss_of
from combat.rules.deadlands.perception.open_rolls import SeenOpenRoll, open_rolls
from combat.rules.deadlands.perception.overruling import Ruling, rulings_by_blow
from combat.rules.deadlands.perception.patients import Patient, patients
from combat.rules.deadlands.perception.purse import ChipStack, chip_stacks
from combat.rules.deadlands.perception.seen import Seen
from combat.rules.deadlands.perception.turn import SeenTurn, see_turn
from combat.rules.deadlands.perception.weapon_bars import WeaponBars, bars_by_weapon
from combat.rules.deadlands.state import CampaignState, Combatant, Draft, Fight
from combat.rules.engine import perception
from combat.rules.engine.losses import Loss
from combat.rules.memo import cached_property
from combat.rules.powers.offers import Offer
from combat.rules.scenes.cover import is_worked_out
from combat.rules.value import Value


class SeenDeclaration(Value):
    who: str
    intent: str  # in words, up to the names of the targets
    targets: tuple[str, ...]
    waiting: tuple[str, ...]  # the holders who have yet to answer


class Perception(perception.Perception[Combatant, Fight, CampaignState, Seen]):
    seen_type = Seen

    def offers(self, one: Seen) -> list[Offer]:
        if not one.is_controlled:
            return []
        return [*super().offers(one), *hex_offers(self._state, self._state.combatants[one.id])]

    @property
    def duel(self) -> Duel | None:
        """All of it is out in the street, for anyone to see."""
        return duel_in(self._state)

    def duelling_guns(self, one: Seen) -> tuple[str, ...]:
        guns = guns_of(self._state.combatants[one.id]) if one.is_controlled else ()
        return tuple(gun.name for gun in guns)

    @cached_property
    def hands(self) -> Mapping[str, cards.SeenHand]:
        """By combatant. A group shares one."""
        fight, seen, hands = self._state.fight, self.combatants, {}
        for hand in fight.hands if fight else ():
            public, whole = (
                cards.see_hand(hand, is_controlled=is_ours) for is_ours in (False, True)
            )
            for who in seen.keys() & hand.members:
                hands[who] = whole if seen[who].is_controlled else public
        return hands

    @cached_property
    def face_up(self) -> Mapping[str, str | None]:
        """Each combatant's card, once it has been turned over."""
        if isinstance(public := self._public_if_alike(), Perception):
            return public.face_up
        fight, seen = self._state.fight, self.combatants
        shown = [hand for hand in fight.hands if hand.shown] if fight else ()
        return {who: hand.kept for hand in shown for who in hand.members if who in seen}

    @property
    def places(self) -> tuple[cards.Place, ...]:
        fight = self._state.fight
        return cards.places(self._state, fight, self.combatants, self.order) if fight else ()

    @cached_property
    def holding(self) -> frozenset[str]:
        return self.fighting.intersection(self._state.fight.holds if self._state.fight else ())

    @property
    def last_round_of_deal(self) -> int | None:
        fight, every = self._state.fight, self._state.setting.options.deal_every
        if fight is None or fight.stage == "deal":
            return None
        return max(fight.round, fight.dealt_in_round + every - 1)

    @cached_property
    def declaration(self) -> SeenDeclaration | None:
        declared = self._state.fight.declaration if self._state.fight else None
        if declared is None or declared.who not in self.combatants:
            return None
        intent = in_words(declared.intent, declared.text, is_aimed=bool(declared.targets))
        targets = tuple(who for who in declared.targets if who in self.combatants)
        return SeenDeclaration(declared.who, intent, targets, declared.waiting)

    @property
    def draft(self) -> Draft | None:
        """The cards that this seat has drawn for a new character."""
        return self._state.setting.drafts.get(self.viewer.seat)

    @property
    def deck(self) -> cards.Deck | None:
        fight = self._state.fight
        if fight is None or not self.viewer.is_gm:
            return None
        return cards.Deck(len(deck.pile(fight)), fight.reshuffle_due)

    @property
    def pot(self) -> Mapping[Chip, int] | None:
        return pot(self._state) if self.viewer.is_gm else None

    @property
    def marshal_chips(self) -> tuple[Chip, ...] | None:
        return self._state.setting.marshal_chips if self.viewer.is_gm else None

    def chip_saves(self, one: Seen) -> tuple[ChipSave, ...]:
        """Only for whoever controls it."""
        whole = self._state.combatants[one.id]
        return chip_saves(self._state, whole) if one.is_controlled else ()

    @property
    def open_rolls(self) -> tuple[SeenOpenRoll, ...]:
        return open_rolls(self._state, self.viewer)

    def purse(self, one: Seen) -> tuple[ChipStack, ...]:
        whole = self._state.combatants[one.id]
        return chip_stacks(self._state, whole) if one.is_controlled else ()

    def weapon_bars(self, one: Seen) -> Mapping[str, WeaponBars]:
        whole = self._state.combatants[one.id]
        return bars_by_weapon(self._state, whole) if one.is_controlled else {}

    def rulings(self, one: Seen) -> tuple[tuple[Ruling, ...], ...]:
        """For each blow that the Marshal may still overrule."""
        return rulings_by_blow(self._state.combatants[one.id]) if self.viewer.is_gm else ()

    @property
    def patients(self) -> tuple[Patient, ...]:
        return patients(self._state, self.viewer)

    @cached_property
    def actor(self) -> Seen | None:
        """Whoever's turn it is, if the seat may act for them now."""
        current = self.current
        return current if current and current.is_controlled and not self.declaration else None

    @cached_property
    def turn(self) -> SeenTurn | None:
        """What the `actor` may do."""
        fight = self._state.fight
        return see_turn(self._state, fight, self.viewer) if fight and self.actor else None

    @property
    def loss(self) -> Loss | None:
        fight = self._state.fight
        return loss_of(fight.turns[-1]) if fight and self.actor else None

    @property
    def is_cover_worked_out(self) -> bool:
        return is_worked_out(self._state)

    def cover_of(self, one: Seen) -> int:
        return remembered_cover(self._state, self._state.combatants[one.id])

    @cached_property
    def holders(self) -> tuple[Holder, ...]:
        """Those whom the seat controls."""
        state, fight = self._state, self._state.fight
        if not (fight and fight.holds):
            return ()
        ours = (one for one in self.controlled if one.id in fight.holds)
        return tuple(see_holder(state, fight, one.id, self.viewer) for one in ours)

    @cached_property
    def open_hands(self) -> tuple[cards.OpenHand, ...]:
        fight = self._state.fight
        return cards.open_hands(self._state, fight, self.viewer) if fight else ()

    @property
    def choosing(self) -> tuple[Seen, ...]:
        """Those who have yet to keep a card."""
        waiting = {who for who, hand in self.hands.items() if not (hand.is_shown or hand.is_chosen)}
        return tuple(one for one in self.combatants.values() if one.id in waiting)

    @property
    def why_not_deal(self) -> str | None:
        return deal.why_not_deal(self._state) if self.viewer.is_gm else None

    @property
    def cardless(self) -> tuple[str, ...]:
        """The names of those for whom the deck ran out. Only the GM is told."""
        is_told = self.viewer.is_gm and self.last_round_of_deal and self.phase == "turns"
        return tuple(one.name for one in deal.without_cards(self._state)) if is_told else ()
