"""What a page is made of, and its limits."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from combat.rules.engine.fields import Id, Input, OptionalName, tidy, without_unprintable

MOST_PAGES = 2000
MOST_DELETED = 200  # beyond them; the one that was deleted longest ago then goes for good
LONGEST_TEXT = 20_000
MOST_LINKS = 500
LONGEST_STORED_TEXT = 50_000  # where links hold ids
LONGEST_TITLE = 100
UNTITLED = "Untitled page"


def _all_or_seats(to: Any) -> Any:
    """Checked here, since a fault in a choice of types is reported once for each."""
    is_seats = isinstance(to, list | tuple) and all(isinstance(seat, str) for seat in to)
    if to != "all" and not is_seats:
        raise ValueError("give “all”, or a list of seats' ids.")
    return to


Title = Annotated[str, Field(max_length=LONGEST_TITLE), BeforeValidator(tidy)]
# Its ends are not trimmed: it is saved while someone is in the middle of a line.
Text = Annotated[str, Field(max_length=LONGEST_TEXT), BeforeValidator(without_unprintable)]
StoredText = Annotated[
    str, Field(max_length=LONGEST_STORED_TEXT), BeforeValidator(without_unprintable)
]
To = Annotated[Literal["all"] | tuple[str, ...], BeforeValidator(_all_or_seats)]


class Words(Input):
    title: Title = ""
    folder: OptionalName = ""
    text: Text = ""


class Base(Words):
    """What a writer began from. Renaming what it links to may have taken it past the limit."""

    text: Annotated[str, Field(max_length=4 * LONGEST_TEXT)] = ""


class Autosave(Input):
    id: Id
    key: Id
    base: Base
    words: Words
