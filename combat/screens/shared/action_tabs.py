"""The ways to spend an action, each a tab with its own form."""

from typing import NamedTuple, Self

from msgspec.structs import replace

from combat.screens.dialog import OnDemand
from combat.screens.fragment import Fragment, Partial
from combat.screens.payload import Payload


class DrawnPart(Fragment):
    """Stands in for the `OnDemand` of the same id, where its part is wanted at once."""

    template = "table/drawn_part.html"
    part: Partial


class ActionTab(NamedTuple):
    key: str  # no other tab of the turn has it
    label: str
    command: Payload
    fields: OnDemand | DrawnPart
    is_attack: bool = False  # a tap on a foe opens the first of these
    is_barred: bool = False  # its form says why


class ActionTabs(Partial):
    template = "table/action_tabs.html"
    turn: str  # in every id, so that the next turn starts afresh
    tabs: tuple[ActionTab, ...]
    opened: str
    step: int = 0  # within the turn; with each new one the tabs go back to `opened`
    foes: tuple[str, ...] = ()  # those whom a tap aims at
    more_powers_of: str = ""  # an id, if some have no tab

    def led_by(self, tab: ActionTab | None) -> Self:
        """With this tab first and open, so that its button is the main one."""
        return replace(self, tabs=(tab, *self.tabs), opened=tab.key) if tab else self
