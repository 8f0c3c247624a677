"""What the shared screens ask of a game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple

from combat.rules.engine.perception import PerceptionType
from combat.rules.engine.seen import SeenType
from combat.screens.dialog import Builders
from combat.screens.fragment import Partial
from combat.screens.shared.rules_page import RulesPage
from combat.screens.shared.tags import Tag
from combat.table.storage.log import Passage


class Opener(NamedTuple):
    """A button that opens a dialog."""

    label: str
    dialog: str
    about: str = ""


def _nothing(*_: object) -> None:
    return None


@dataclass(frozen=True, kw_only=True)
class CastExtras(Generic[PerceptionType, SeenType]):
    """What the game adds wherever a character is shown."""

    tags: Callable[[PerceptionType, SeenType], tuple[Tag, ...]] = lambda *_: ()
    under_track: Callable[[PerceptionType, SeenType], Partial | None] = _nothing
    own_foot: Callable[[SeenType], Partial | None] = _nothing  # of a player's own panel


@dataclass(frozen=True, kw_only=True)
class LogExtras:
    under_entry: Callable[[Passage], Partial | None] = _nothing


@dataclass(frozen=True, kw_only=True)
class Menus:
    """The game's words and buttons between fights."""

    start: str = "Start the fight"
    start_arguments: tuple[tuple[str, Any], ...] = ()
    about_sessions: str
    ways_to_create: tuple[Opener, ...]
    gm_tools: tuple[Opener, ...] = ()


@dataclass(frozen=True, kw_only=True)
class GameScreens(Generic[PerceptionType, SeenType]):
    turn_order: Callable[[PerceptionType], Sequence[Partial]]  # for the GMs, and for the rest
    prompt: Callable[[PerceptionType], Sequence[Partial]]  # what this seat should do now
    announcement: Callable[[PerceptionType], str]  # whom the fight waits for, in a webhook
    menus: Menus
    rules_page: type[RulesPage] = RulesPage  # the facts for its rules.html
    cast: CastExtras[PerceptionType, SeenType] = field(default_factory=CastExtras)
    log: LogExtras = field(default_factory=LogExtras)
    dialogs: Builders = field(default_factory=dict)  # these win over shared ones of the same name
    parts: Builders = field(default_factory=dict)  # for `OnDemand`


AnyScreens = GameScreens[Any, Any]
