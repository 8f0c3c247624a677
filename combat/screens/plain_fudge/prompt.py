"""The answer to "what do I do now?" for one seat."""

from dataclasses import dataclass

from combat.rules.commands.fights import EndTurn
from combat.rules.plain_fudge.perception.table import Perception
from combat.screens.fragment import Fragment, Partial
from combat.screens.payload import Payload, command
from combat.screens.plain_fudge.turn import turn
from combat.screens.shared.acting import Acting, acting
from combat.screens.shared.action_tabs import ActionTabs
from combat.screens.shared.prompt import Headline, fight_decided, whose_turn


@dataclass(frozen=True)
class Prompt(Fragment):
    template = "fudge/prompt.html"
    headline: Headline
    waits_for: str | None = None  # a seat, which is marked while it is away
    acting: Acting | None = None
    tabs: ActionTabs | None = None
    end: Payload | None = None


def _headline(seen: Perception) -> Headline:
    return whose_turn(seen, seen.current) if seen.current else Headline("The GM is acting")


def announcement(seen: Perception) -> str:
    return _headline(seen).words


def prompt(seen: Perception) -> tuple[Partial, ...]:
    if not seen.is_fight:
        return ()
    one, decided = seen.current, fight_decided(seen)
    if one is None or not one.is_controlled:
        shown = Prompt("prompt", _headline(seen), one.seat if one else None)
    else:
        options = seen.turn_options() if seen.plays(one) and not decided else None
        tabs, end = turn(seen, one, options) if options else None, command(EndTurn, who=one.id)
        waits_for = None if seen.plays(one) else one.seat
        shown = Prompt("prompt", _headline(seen), waits_for, acting(seen, one), tabs, end)
    return (decided, shown) if decided else (shown,)
