"""The parts of a turn that are drawn only once they are opened."""

from collections.abc import Callable
from urllib.parse import quote

from combat.rules.toys.perception.action_options import ActionOptions
from combat.rules.toys.perception.table import Perception
from combat.screens.dialog import OnDemand, Request
from combat.screens.fragment import Partial

TurnPart = Callable[[Perception, ActionOptions], Partial]


def turn_key(seen: Perception, who: str) -> str:
    """It is in the id of each form, so that no choice is carried into another turn."""
    return f"{who}-{seen.round}"


def on_demand(part: str, seen: Perception, who: str, attack: str = "") -> OnDemand:
    place = f"part-{part}-{turn_key(seen, who)}"
    if attack:
        return OnDemand(f"{place}-{quote(attack)}", part, (("who", who), ("attack", attack)))
    return OnDemand(place, part, (("who", who),))


def while_acting(build: TurnPart) -> Callable[[Request[Perception]], Partial | None]:
    """A request can cross with the end of the turn, so a late one gets nothing, and no refusal."""

    def answer(request: Request[Perception]) -> Partial | None:
        seen = request.perception
        options = seen.action_options()
        return build(seen, options) if options and options.who == request.query.get("who") else None

    return answer
