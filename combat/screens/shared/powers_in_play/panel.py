"""Using a power that has no tab: outside a fight, from a sheet, or one of very many."""

from typing import Any, NamedTuple

from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.seen import AnySeen
from combat.rules.powers.offers import Offer
from combat.rules.powers.power_words import describe_power
from combat.screens.dialog import Dialog, Request
from combat.screens.fragment import Partial
from combat.screens.shared.action_tabs import ActionTabs
from combat.screens.shared.powers_in_play.form import asked_offer
from combat.screens.shared.powers_in_play.tabs import in_order, label_of, power_tab

MOST_IN_PANEL = 4  # tabs. More are picked from the list


class PowerChoice(NamedTuple):
    who: str
    key: str
    label: str
    about: str = ""
    why_not: str | None = None


class PowerButton(Partial):
    """It opens the panel, where one character has a few powers, or else the list."""

    template = "table/powers/button.html"
    who: str = ""  # whose are listed, if not all that the seat has
    first: PowerChoice | None = None


class PowerList(Dialog):
    template = "table/powers/list.html"
    is_live = True
    owners: tuple[tuple[str, tuple[PowerChoice, ...]], ...]  # each by name


class PowerPanel(Dialog):
    template = "table/powers/panel.html"
    title: str
    tabs: ActionTabs


def _usable(seen: AnyPerception, one: AnySeen) -> list[Offer]:
    return in_order(offer for offer in seen.offers(one) if not offer.why_not)


def power_button(seen: AnyPerception, one: AnySeen | None = None) -> PowerButton | None:
    """For what could be used now: by this one, or else by anyone whom the seat controls."""
    everyone = (one,) if one else seen.controlled
    owners = ((owner.id, offers) for owner in everyone if (offers := _usable(seen, owner)))
    if (first := next(owners, None)) is None:
        return None
    who, offers = first
    if (seen.viewer.is_gm and one is None) or len(offers) > MOST_IN_PANEL or next(owners, None):
        return PowerButton(one.id if one else "")
    label = "Use a power" if offers[1:] else label_of(offers[0])
    return PowerButton(first=PowerChoice(who, offers[0].key, label))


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
    turn, usable = f"panel-{one.id}", _usable(request.perception, one)
    offers = usable if offer in usable and len(usable) <= MOST_IN_PANEL else [offer]
    tabs = tuple(power_tab(request.perception, one, each, turn) for each in offers)
    title = f"{one.name}'s powers" if tabs[1:] else f"{one.name}: {tabs[0].label}"
    return PowerPanel(title, ActionTabs(turn, tabs, tabs[offers.index(offer)].key))
