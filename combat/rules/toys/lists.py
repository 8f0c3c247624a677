"""The lists of a sheet, as a file writes them or as a form sends them."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from combat.rules.core.fields import Name, Sentence, named_rows, refuse_repeats

LONGEST_LIST = 20


def _entries(separator: str) -> Callable[[Any], Any]:
    def entries(written: Any) -> Any:
        rows = written.split(separator) if isinstance(written, str) else written
        if not isinstance(rows, list | tuple):
            return rows
        names = [row.get("name", row) if isinstance(row, Mapping) else row for row in rows]
        return [name for name in names if not isinstance(name, str) or name.strip()]

    return entries


def column(heading: str) -> Callable[[Any], Any]:
    """A form sends rows, each with a name and this heading; a file sends an object."""

    def by_name(rows: Any) -> Any:
        if not isinstance(rows, list) or not all(isinstance(row, Mapping) for row in rows):
            return rows
        pairs = [(str(row.get("name", "")), row.get(heading, "")) for row in named_rows(rows)]
        refuse_repeats(name for name, _ in pairs)
        return dict(pairs)

    return by_name


Names = Annotated[tuple[Name, ...], Field(max_length=LONGEST_LIST), BeforeValidator(_entries(","))]
Sentences = Annotated[
    tuple[Sentence, ...], Field(max_length=LONGEST_LIST), BeforeValidator(_entries("\n"))
]
