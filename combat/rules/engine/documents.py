"""A state as JSON documents."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal

from pydantic import TypeAdapter

from combat.rules.engine.play import AnyState
from combat.rules.engine.state import C, State

if TYPE_CHECKING:
    from combat.rules.engine.game import AnyGame

Document = dict[str, Any]
# A file forbids unknown fields: they are from a newer version, and would be lost.
Unknown = Literal["forbid"] | None


@lru_cache(maxsize=256)  # a campaign with its own rules has its own types
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def dump(thing: object, only: set[str] | None = None) -> Document:
    kind: type = type(thing)
    document: Document = _adapter(kind).dump_python(thing, mode="json", include=only)
    return document


def dump_text(thing: object, apart: set[str] | None = None) -> str:
    kind: type = type(thing)
    return _adapter(kind).dump_json(thing, exclude=apart).decode()


def load(kind: type, document: Mapping[str, Any], unknown: Unknown = None) -> Any:
    return _adapter(kind).validate_python(document, extra=unknown)


def load_state(
    game: "AnyGame", setting: Document, combatants: list[Document], fight: Document | None
) -> AnyState:
    loaded = load(game.types.campaign, setting)
    kind = game.under(loaded).types.combatant
    return State(
        loaded,
        in_order_of_joining(load(kind, document) for document in combatants),
        None if fight is None else load(game.types.fight, fight),
    )


def in_order_of_joining(cast: Iterable[C]) -> dict[str, C]:
    return {one.id: one for one in sorted(cast, key=lambda one: one.joined)}
