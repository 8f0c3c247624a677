"""Using a power that has no tab: outside a fight, from a sheet, or one of very many."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.seen import AnySeen
from combat.rules.powers.offers import Offer
from combat.screens.dialog import Dialog, Request
from combat.screens.fragment import Partial
from combat.screens.shared.action_tabs import ActionTabs
from combat.screens.shared.power_words import describe_power
from combat.screens.shared.powers_in_play.form import asked_offer
from combat.screens.shared.powers_in_play.tabs import label_of, power_tab


class PowerChoice(NamedTuple):
    who: str
    key: str
    label: str
    about: str = ""
    why_not: str | None = None


@dataclass(frozen=True)
class PowerButton(Partial):
    """It opens the only power that there is, or else the list."""

    template = "table/powers/button.html"
    who: str = ""  # whose are listed, if not all that the seat has
    only: PowerChoice | None = None


@dataclass(frozen=True)
class PowerList(Dialog):
    template = "table/powers/list.html"
    is_live = True
    owners: tuple[tuple[str, tuple[PowerChoice, ...]], ...]  # each by name


@dataclass(frozen=True)
class PowerPanel(Dialog):
    template = "table/powers/panel.html"
    title: str
    tabs: ActionTabs


def power_button(seen: AnyPerception, one: AnySeen | None = None) -> PowerButton | None:
    """For what could be used now: by this one, or else by anyone whom the seat controls."""
    usable = (
        PowerChoice(owner.id, offer.key, label_of(offer))
        for owner in ((one,) if one else seen.controlled)
        for offer in seen.offers(owner)
        if not offer.why_not
    )
    if (first := next(usable, None)) is None:
        return None
    has_more = (seen.viewer.is_gm and one is None) or next(usable, None)
    return PowerButton(one.id if one else "", None if has_more else first)


def power_list(request: Request[Any]) -> PowerList:
    seen: AnyPerception = request.perception
    is_of_one = request.query.get("who")
    owners = (seen.combatants[request.controlled],) if is_of_one else seen.controlled

    def choice(one: AnySeen, offer: Offer) -> PowerChoice:
        about = describe_power(seen.game, offer.power)
        return PowerChoice(one.id, offer.key, label_of(offer), about, offer.why_not)

    listed = ((one, seen.offers(one)) for one in owners if not one.is_dead)
    return PowerList(
        tuple((one.name, tuple(choice(one, o) for o in offers)) for one, offers in listed if offers)
    )


def power_panel(request: Request[Any]) -> PowerPanel | None:
    one, offer = asked_offer(request)
    if offer is None:
        return None
    turn = f"panel-{one.id}"
    tab = power_tab(request.perception, one, offer, turn)
    return PowerPanel(f"{one.name}: {tab.label}", ActionTabs(turn, (tab,), tab.key))
