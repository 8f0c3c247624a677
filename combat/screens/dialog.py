"""Dialogs, and the other parts of a screen that are drawn only when a page asks for them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from django.http import QueryDict
from markupsafe import Markup

from combat.rules.engine.perception import PerceptionType
from combat.rules.refusal import Forbidden, Malformed
from combat.screens.fragment import Fragment, Partial
from combat.screens.templating import render
from combat.table.seen_table import SeenTable


class Dialog(Partial):
    """It is drawn afresh each time, so it may hold links, sheets and other unhashable things."""

    is_live: ClassVar[bool] = False  # fetched again whenever the table changes

    def __html__(self) -> Markup:
        return render(self.template, self)


class OnDemand(Fragment):
    """An empty place that fetches its part while it is in sight, such as an unopened tab."""

    template = "table/on_demand.html"
    part: str
    query: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Request(Generic[PerceptionType]):
    """A page's request for a dialog or a part."""

    table: SeenTable[PerceptionType]
    query: QueryDict
    other_scenes: Callable[[], Iterable[tuple[str, str]]] = tuple  # each id and name, for a GM

    @property
    def perception(self) -> PerceptionType:
        return self.table.perception

    @property
    def who(self) -> str:
        """The combatant that it is about, whom the seat must know of."""
        if not self.query.get("who"):
            raise Malformed("That dialog is about a combatant, and none was named.")
        return str(self.perception.find(self.query.get("who", "")).id)

    @property
    def controlled(self) -> str:
        """The same, for what only the combatant's player and the GM may open."""
        if not self.perception.find(self.who).is_controlled:
            raise Forbidden("That is not your character.")
        return self.who

    def require_gm(self) -> None:
        if not self.table.you.is_gm:
            raise Forbidden(f"Only the {self.perception.game.wording.gm} can do that.")


Builders = Mapping[str, Callable[[Request[Any]], Partial | None]]  # by the name in the route
