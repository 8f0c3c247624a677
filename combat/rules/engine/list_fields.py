"""The lists of a sheet, as a file writes them or as a form sends them."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from combat.rules.engine.fields import Name, Sentence

LONGEST_LIST = 20


def entries_split_at(separator: str) -> Callable[[Any], Any]:
    def entries(written: Any) -> Any:
        rows = written.split(separator) if isinstance(written, str) else written
        if not isinstance(rows, list | tuple):
            return rows
        names = [row.get("name", row) if isinstance(row, Mapping) else row for row in rows]
        return [name for name in names if not isinstance(name, str) or name.strip()]

    return entries


Names = Annotated[
    tuple[Name, ...], Field(max_length=LONGEST_LIST), BeforeValidator(entries_split_at(","))
]
Sentences = Annotated[
    tuple[Sentence, ...], Field(max_length=LONGEST_LIST), BeforeValidator(entries_split_at("\n"))
]
