"""The saved campaigns. The rules own the shape of each JSON document."""

from combat.models.bestiary import Beast
from combat.models.campaign import Campaign, Combatant, Fight
from combat.models.event import Event
from combat.models.forecast import Forecast
from combat.models.journal import Erasure, Page, PagePicture
from combat.models.library_power import LibraryPower
from combat.models.picture import Picture, Thumbnail
from combat.models.portrait import Portrait
from combat.models.push_subscription import PushSubscription
from combat.models.scene import Scene, ScenePart
from combat.models.seat import Knock, Seat

__all__ = [
    "Beast",
    "Campaign",
    "Combatant",
    "Erasure",
    "Event",
    "Fight",
    "Forecast",
    "Knock",
    "LibraryPower",
    "Page",
    "PagePicture",
    "Picture",
    "Portrait",
    "PushSubscription",
    "Scene",
    "ScenePart",
    "Seat",
    "Thumbnail",
]
