"""The answer to "what do I do now?" for one seat."""

from combat.rules.plain_fudge.perception.table import Perception
from combat.screens.fragment import Partial
from combat.screens.plain_fudge.fudge_points import wound_offers
from combat.screens.plain_fudge.turn import turn
from combat.screens.shared.ranked_turns.prompt import in_a_fight


class LeftOfTurn(Partial):
    template = "fudge/left_of_turn.html"
    has_move: bool
    has_action: bool
    boost: int


def prompt(seen: Perception) -> tuple[Partial, ...]:
    if not seen.is_fight:
        return wound_offers(seen)
    bar = in_a_fight(
        seen,
        lambda one: LeftOfTurn(seen.has_move(one), seen.has_action(one), one.boost or 0),
        lambda: turn(seen, options) if (options := seen.turn_options()) else None,
    )
    return *bar, *wound_offers(seen)
