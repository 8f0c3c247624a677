"""What a seat missed while it was away."""

from collections.abc import Iterable

from combat.rules.engine.game import AnyGame
from combat.screens.dialog import Dialog
from combat.screens.fragment import Partial
from combat.screens.game_screens import LogExtras
from combat.screens.shared.log import LogEntry, log_entry
from combat.table.storage.log import Passage


class CatchUpOffer(Partial):
    """For a page that is loaded, and for one that reconnects."""

    template = "table/catch_up_offer.html"
    since: int


class Missed(Dialog):
    template = "table/dialogs/missed.html"
    entries: tuple[LogEntry, ...]


def missed(game: AnyGame, extras: LogExtras, passages: Iterable[Passage]) -> Missed:
    return Missed(tuple(log_entry(game, extras, passage, "missed") for passage in passages))
