"""Who is acting and who is this seat's. The page applies them, so shared fragments need neither."""

from combat.screens.fragment import Fragment
from combat.table.seen_table import AnySeenTable


class Marks(Fragment):
    template = "table/marks.html"
    acting: str
    yours: tuple[str, ...]
    moment: str  # what is picked for a turn lasts as long as this does


def marks(table: AnySeenTable) -> Marks:
    seen = table.perception
    current = seen.current
    yours = () if table.you.is_gm else tuple(one.id for one in seen.controlled)
    # Only a seat with the turn is told when it began, since a hidden foe's turn moves that too.
    turn = table.turn_version if current and current.is_controlled else 0
    return Marks("marks", current.id if current else "", yours, f"{seen.round}-{turn}")
