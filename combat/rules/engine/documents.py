"""A state as JSON documents, and the differences between two states that undo puts back."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from pydantic import TypeAdapter

from combat.rules.engine.play import AnyState
from combat.rules.engine.row_changes import RowChanges, put_rows_back, row_changes
from combat.rules.engine.state import Mat, S, State

if TYPE_CHECKING:
    from combat.rules.engine.game import AnyGame

Document = dict[str, Any]
# A file forbids unknown fields: they are from a newer version, and would be lost.
Unknown = Literal["forbid"] | None


class Reversal(TypedDict, total=False):
    """For each thing that changed, the fields as they were; None if it did not exist."""

    setting: Document
    mat_rows: dict[str, RowChanges]  # by field, when nothing else of the mat changed
    fight: Document | None
    combatants: dict[str, Document | None]


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def dump(thing: object, only: set[str] | None = None) -> Document:
    kind: type = type(thing)
    document: Document = _adapter(kind).dump_python(thing, mode="json", include=only)
    return document


def dump_text(thing: object) -> str:
    kind: type = type(thing)
    return _adapter(kind).dump_json(thing).decode()


def load(kind: type, document: Mapping[str, Any], unknown: Unknown = None) -> Any:
    return _adapter(kind).validate_python(document, extra=unknown)


def load_state(
    game: "AnyGame", setting: Document, combatants: list[Document], fight: Document | None
) -> AnyState:
    return _assemble(
        load(game.types.campaign, setting),
        [load(game.types.combatant, document) for document in combatants],
        None if fight is None else load(game.types.fight, fight),
    )


def _assemble(setting: Any, combatants: list[Any], fight: Any) -> AnyState:
    combatants.sort(key=lambda one: one.joined)
    return State(setting, {one.id: one for one in combatants}, fight)


def _as_it_was(before: Any, after: Any) -> Document | None:
    if before is None or after is None:
        return None if before is None else dump(before)
    now = vars(after)
    return dump(before, {name for name, value in vars(before).items() if value != now[name]})


def _mat_rows(before: Mat | None, after: Mat | None) -> dict[str, RowChanges]:
    if before is after or before is None or after is None:
        return {}
    changed = [name for name, value in vars(before).items() if value != getattr(after, name)]
    if not set(changed) <= set(Mat.row_fields):
        return {}
    return {
        name: row_changes(getattr(before, name), getattr(after, name), dump) for name in changed
    }


def with_mat_rows(setting: S, changes: Mapping[str, RowChanges], unknown: Unknown = None) -> S:
    rows = {name: put_rows_back(getattr(setting.mat, name), one) for name, one in changes.items()}
    return replace(setting, mat=load(Mat, vars(setting.mat) | rows, unknown))


def reversal(before: AnyState, after: AnyState) -> Reversal:
    changes: Reversal = {}
    setting = before.setting
    if rows := _mat_rows(setting.mat, after.setting.mat):
        changes["mat_rows"], setting = rows, replace(setting, mat=after.setting.mat)
    if setting != after.setting:
        changes["setting"] = _as_it_was(setting, after.setting) or {}
    if before.fight != after.fight:
        changes["fight"] = _as_it_was(before.fight, after.fight)
    was, now = before.combatants, after.combatants
    if changed := [who for who in {**was, **now} if was.get(who) is not now.get(who)]:
        changes["combatants"] = {who: _as_it_was(was.get(who), now.get(who)) for who in changed}
    return changes


def _put_back(kind: type, thing: object, fields: Document | None, unknown: Unknown) -> Any:
    if fields is None:
        return None
    return load(kind, fields if thing is None else dump(thing) | fields, unknown)


def reverse(
    game: "AnyGame", state: AnyState, changes: Reversal, unknown: Unknown = None
) -> AnyState:
    setting, fight, combatants = state.setting, state.fight, dict(state.combatants)
    if "setting" in changes:
        setting = _put_back(game.types.campaign, setting, changes["setting"], unknown)
    if "mat_rows" in changes:
        setting = with_mat_rows(setting, changes["mat_rows"], unknown)
    if "fight" in changes:
        fight = _put_back(game.types.fight, fight, changes["fight"], unknown)
    for who, fields in changes.get("combatants", {}).items():
        combatants[who] = _put_back(game.types.combatant, combatants.get(who), fields, unknown)
    return _assemble(setting, [one for one in combatants.values() if one], fight)
