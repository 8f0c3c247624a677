"""The strip across the top, which each game fills with its own order of play."""

from dataclasses import dataclass

from combat.rules.engine.turn_status import TurnStatus
from combat.screens.fragment import Fragment, Region


@dataclass(frozen=True)
class TurnOrder(Region):
    template = "table/turn_order.html"


@dataclass(frozen=True)
class TurnWord(Fragment):
    """The word under one place. It is all that most turns change, so the styles go by it."""

    template = "table/turn_word.html"
    status: TurnStatus
    count: int = 1
    is_hidden: bool = False
