"""Powers as tabs beside the attacks."""

from collections.abc import Iterable
from itertools import takewhile
from urllib.parse import quote

from msgspec.structs import replace

from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.seen import AnySeen
from combat.rules.powers.offers import Offer
from combat.screens.dialog import OnDemand
from combat.screens.payload import command
from combat.screens.shared.action_tabs import ActionTab, ActionTabs

MOST_TABS = 5  # the rest are in a list
_MOST_BEFORE = 2  # a phone shows three tabs: these, counting the open one, and the first power


def label_of(offer: Offer) -> str:
    return offer.name if offer.uses_left is None else f"{offer.name} ×{offer.uses_left}"


def power_tab(seen: AnyPerception, one: AnySeen, offer: Offer, turn: str) -> ActionTab:
    key = quote(offer.key)
    use = command(seen.game.command_named[offer.do], who=one.id, **{offer.field: offer.name})
    form = OnDemand(f"aim-{turn}-{key}", "power", (("who", one.id), ("power", offer.key)))
    return ActionTab(key, label_of(offer), use, form, is_barred=bool(offer.why_not))


def in_order(offers: Iterable[Offer], advised: Offer | None = None) -> list[Offer]:
    """Those that can be used come first, and of those the areas, which take most taps to aim."""
    return sorted(
        offers,
        key=lambda offer: (offer != advised, bool(offer.why_not), not offer.power.aim.is_area),
    )


def with_powers(
    tabs: ActionTabs, seen: AnyPerception, one: AnySeen, advised: Offer | None
) -> ActionTabs:
    """The advised one is opened, and those that cannot be used come after everything else."""
    offers = in_order(seen.offers(one), advised)
    if not offers:
        return tabs
    powers = [power_tab(seen, one, offer, tabs.turn) for offer in offers[:MOST_TABS]]
    usable = [tab for tab in powers if not tab.is_barred]
    leading = takewhile(lambda tab: tab.is_attack or tab.key == tabs.opened, tabs.tabs)
    before = list(leading)[:_MOST_BEFORE]
    is_open_among_them = any(tab.key == tabs.opened for tab in before)
    at = 0 if advised else len(before) if is_open_among_them else 1
    return replace(
        tabs,
        tabs=(*tabs.tabs[:at], *usable, *tabs.tabs[at:], *powers[len(usable) :]),
        opened=powers[0].key if advised else tabs.opened,
        more_powers_of=one.id if len(offers) > MOST_TABS else "",
    )
