"""A turn: each way to spend it is a tab with its own form. Only the open one is drawn."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, Protocol, TypeVar
from urllib.parse import quote

from combat.rules.commands.fights import EndTurn
from combat.rules.engine.advice import Wait
from combat.rules.engine.command import OwnCommand
from combat.rules.engine.perception import AnyPerception, PerceptionType
from combat.screens.dialog import Builders, OnDemand, Request
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, command
from combat.screens.shared.action_tabs import ActionTab, ActionTabs, DrawnPart
from combat.screens.shared.advice import advised_button
from combat.screens.shared.group_turn import group_tab
from combat.screens.shared.powers_in_play.tabs import with_powers
from combat.screens.shared.prompt import foes_among, targets_for


class _Options(Protocol):
    @property
    def who(self) -> str: ...


Options = TypeVar("Options", bound=_Options)


class Turn(Partial):
    template = "table/ranked_turns/turn.html"
    tabs: ActionTabs
    end: Payload
    under_way: Partial | None = None  # work that was begun in an earlier turn


class Way(NamedTuple):
    """One way to spend the turn. Its form is the game's part called `<kind>-form`."""

    kind: str
    command: Payload
    draw: Callable[[], Partial]
    attack: str = ""  # its name, if the kind is "attack"

    @property
    def key(self) -> str:
        return attack_key(self.attack) if self.attack else self.kind


def attack_key(name: str) -> str:
    return f"attack-{quote(name)}"


def _turn_key(seen: AnyPerception, who: str) -> str:
    """It is in the id of each form, so that no choice is carried into another turn."""
    return f"{who}-{seen.round}"


def on_demand(part: str, seen: AnyPerception, who: str, attack: str = "") -> OnDemand:
    place = f"part-{part}-{_turn_key(seen, who)}"
    if attack:
        return OnDemand(f"{place}-{quote(attack)}", part, (("who", who), ("attack", attack)))
    return OnDemand(place, part, (("who", who),))


def turn_of(
    seen: AnyPerception,
    who: str,
    ways: Iterable[Way],
    *,
    opened: str,
    step: int,
    advised: object,
    move: type[OwnCommand],
    under_way: Partial | None = None,
    prefers_power: bool = False,
) -> Turn:
    """With tabs for its powers and its group, and one for waiting if that is what is `advised`.

    A power that would catch an enemy is opened in place of waiting, or if it `prefers_power`.
    """
    one, key, end = seen.combatants[who], _turn_key(seen, who), command(EndTurn, who=who)
    tabs = []
    power = seen.advised_power(one) if prefers_power or isinstance(advised, Wait) else None
    if isinstance(advised, Wait):
        button = advised_button(who, advised, move)
        tabs.append(ActionTab("wait", "Wait", end, DrawnPart(f"part-wait-{key}", button)))
    for way in ways:
        place = on_demand(f"{way.kind}-form", seen, who, way.attack)
        form = DrawnPart(place.id, way.draw()) if way.key == opened else place
        label = way.attack or way.kind.capitalize()
        tabs.append(ActionTab(way.key, label, way.command, form, is_attack=bool(way.attack)))
    shown = ActionTabs(key, tuple(tabs), opened, step, foes_among(targets_for(seen, one)))
    return Turn(with_powers(shown, seen, one, power).led_by(group_tab(seen, key)), end, under_way)


def turn_parts(
    options_of: Callable[[PerceptionType], Options | None],
    plain: Mapping[str, Callable[[PerceptionType, Options], Partial]],
    of_an_attack: Mapping[str, Callable[[PerceptionType, Options, str], Partial]],
) -> Builders:
    """A request can cross with the end of the turn, so a late one gets nothing, and no refusal."""

    def answering(name: str) -> Callable[[Request[PerceptionType]], Partial | None]:
        def answer(request: Request[PerceptionType]) -> Partial | None:
            seen, query = request.perception, request.query
            if (options := options_of(seen)) is None or options.who != query.get("who"):
                return None
            if name in plain:
                return plain[name](seen, options)
            return of_an_attack[name](seen, options, query.get("attack", ""))

        return answer

    return {name: answering(name) for name in (*plain, *of_an_attack)}
