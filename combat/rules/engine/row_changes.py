"""Undo for a list of things with ids, such as obstacles, that keeps only those that changed."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from typing_extensions import TypedDict  # pydantic reads no other on Python 3.11

Document = dict[str, Any]


class Row(Protocol):
    @property
    def id(self) -> object: ...


class Before(TypedDict):
    index: int
    row: Document


RowChanges = dict[str, Before | None]  # by id; None for one that was not there


def row_changes(
    before: Sequence[Row], after: Sequence[Row], dump: Callable[[Row], Document]
) -> RowChanges:
    """No command reorders the rows that it keeps."""
    if before is after:
        return {}
    now = {str(row.id): row for row in after}
    changes: RowChanges = {}
    for index, row in enumerate(before):
        if (later := now.pop(str(row.id), None)) is not row and later != row:
            changes[str(row.id)] = {"index": index, "row": dump(row)}
    return changes | dict.fromkeys(now)


def put_rows_back(
    rows: Sequence[Row], changes: Mapping[str, Before | None]
) -> list[Row | Document]:
    restored: list[Row | Document] = [row for row in rows if str(row.id) not in changes]
    for before in sorted(filter(None, changes.values()), key=lambda before: before["index"]):
        restored.insert(before["index"], before["row"])
    return restored
