"""The action bar in a fight, for one seat."""

from collections.abc import Callable
from typing import Any

from combat.rules.engine.perception import AnyPerception, Perception
from combat.rules.engine.seen import SeenType
from combat.screens.fragment import Fragment, Partial
from combat.screens.shared.act_for import ActFor
from combat.screens.shared.acting import Acting, acting
from combat.screens.shared.prompt import FightDecided, Headline, fight_decided, whose_turn
from combat.screens.shared.ranked_turns.turn import Turn


class Prompt(Fragment):
    template = "table/ranked_turns/prompt.html"
    headline: Headline
    waits_for: str | None = None  # a seat, which is marked while it is away
    left: Partial | None = None  # of the turn
    turn: Turn | None = None
    act_for: ActFor | None = None
    acting: Acting | None = None


def announcement(seen: AnyPerception) -> str:
    return _headline(seen, None).words


def _headline(seen: AnyPerception, decided: FightDecided | None) -> Headline:
    if seen.current:
        return whose_turn(seen, seen.current)
    return Headline("Nobody is standing" if decided and decided.is_deserted else "The GM is acting")


def in_a_fight(
    seen: Perception[Any, Any, Any, SeenType],
    left_of: Callable[[SeenType], Partial],
    draw_turn: Callable[[], Turn | None],
) -> tuple[Partial, ...]:
    """The turn is drawn only for the seat that is expected to play it."""
    one, decided = seen.current, fight_decided(seen)
    headline = _headline(seen, decided)
    if one is None or not one.is_controlled:
        prompt = Prompt("prompt", headline, one.seat if one else None)
    else:
        plays = seen.plays(one)
        turn = draw_turn() if plays and not decided else None
        act_for = None if turn else ActFor(one.id, one.name, seen.round)
        waits_for = None if plays else one.seat
        prompt = Prompt(
            "prompt", headline, waits_for, left_of(one), turn, act_for, acting(seen, one)
        )
    return (decided, prompt) if decided else (prompt,)
