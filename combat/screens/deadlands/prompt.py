"""The answer to "what do I do now?" for one seat."""

from combat.rules.deadlands.initiative.deal import Deal
from combat.rules.deadlands.perception.seen import SeenWeapon
from combat.rules.deadlands.perception.table import Perception
from combat.rules.words import listed
from combat.screens.deadlands import hands, holding, turn
from combat.screens.deadlands.chip_save import ChipSaveOffer
from combat.screens.deadlands.duel import duel_panel
from combat.screens.deadlands.first_aid import first_aid
from combat.screens.deadlands.headline import headline
from combat.screens.deadlands.second_chance import second_chances
from combat.screens.dialog import Builders
from combat.screens.fragment import Fragment, Partial
from combat.screens.payload import command
from combat.screens.shared.acting import Acting, acting
from combat.screens.shared.prompt import FightDecided, Headline, fight_decided

PARTS: Builders = {**turn.PARTS, **holding.PARTS}


class Prompt(Fragment):
    template = "deadlands/prompt.html"
    headline: Headline
    acting: Acting | None
    awaited_seat: str | None
    in_hand: tuple[SeenWeapon, ...]
    parts: tuple[Partial, ...]
    cardless: tuple[str, ...]


class DealDue(Partial):
    template = "deadlands/deal_due.html"
    deal = command(Deal)

    may_deal: bool
    why_not: str | None


def prompt(seen: Perception) -> tuple[Partial, ...]:
    if not seen.is_fight:
        offers = duel_panel(seen), *_chip_saves(seen), *second_chances(seen), first_aid(seen)
        return tuple(filter(None, offers))
    # The headline says so when nobody at all is standing.
    decided = (FightDecided(is_deserted=False),) if seen.fighting and fight_decided(seen) else ()
    chips = (*_chip_saves(seen), *second_chances(seen))
    return (*decided, _panel(seen), *holding.holder_panels(seen), *chips)


def announcement(seen: Perception) -> str:
    words, declaration = headline(seen).words, seen.declaration
    holders = holding.waited_for(seen, declaration) if declaration else ()
    return f"{words}. Waiting for {listed(holders)}" if holders else words


def _panel(seen: Perception) -> Prompt:
    current, actor, declaration = seen.current, seen.actor, seen.declaration
    parts = (
        DealDue(seen.viewer.is_gm, seen.why_not_deal) if seen.phase == "deal" else None,
        *hands.own_hands(seen),
        holding.declared(seen, declaration) if declaration else None,
        turn.turn_of(seen, actor) if actor else None,
        *hands.choosers(seen),
    )
    return Prompt(
        id="prompt",
        headline=headline(seen),
        acting=acting(seen, actor) if actor else None,
        awaited_seat=current.seat if current and not (seen.plays(current) or declaration) else None,
        in_hand=tuple(w for w in actor.weapons if w.state == "drawn") if actor else (),
        parts=tuple(filter(None, parts)),
        cardless=seen.cardless,
    )


def _chip_saves(seen: Perception) -> tuple[ChipSaveOffer, ...]:
    """The worst fresh wound of each. The chips dialog has the rest, and Scratches."""
    worst = (
        save for one in seen.controlled if seen.plays(one) for save in seen.chip_saves(one)[:1]
    )
    return tuple(ChipSaveOffer(save) for save in worst if not save.is_scratch)
