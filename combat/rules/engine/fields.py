"""The kinds of input that commands and sheets are made of, and sentences for bad ones."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
)
from pydantic_core import ErrorDetails

from combat.rules.refusal import Malformed
from combat.rules.words import quoted

# Control characters, lone surrogates, and the marks that reverse the text after them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_ID = re.compile(r"[A-Za-z0-9_-]{1,40}")


def without_unprintable(text: object) -> object:
    return _UNPRINTABLE.sub("", text) if isinstance(text, str) else text


def _tidy_lines(text: object) -> object:
    if isinstance(text, str):
        return _UNPRINTABLE.sub("", text).strip()
    return str(text) if isinstance(text, int | float) and not isinstance(text, bool) else text


def tidy(text: object) -> object:
    text = _tidy_lines(text)
    return " ".join(text.split()) if isinstance(text, str) else text


def _check_id(text: str) -> str:
    if not _ID.fullmatch(text):
        raise ValueError(f"{quoted(text)} is not an id. Use up to 40 letters, digits, - and _.")
    return text


LONGEST_NAME = 60
Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME), BeforeValidator(tidy)]
OptionalName = Annotated[str, Field(max_length=60), BeforeValidator(tidy)]
LONGEST_SENTENCE = 300
Sentence = Annotated[str, Field(min_length=1, max_length=LONGEST_SENTENCE), BeforeValidator(tidy)]
Message = Annotated[str, Field(min_length=1, max_length=2000), BeforeValidator(_tidy_lines)]
Notes = Annotated[str, Field(max_length=10_000), BeforeValidator(_tidy_lines)]
Id = Annotated[str, AfterValidator(_check_id)]
MOST_BONUS = 10
Bonus = Annotated[int, Field(ge=-MOST_BONUS, le=MOST_BONUS)]


class Input(BaseModel):
    """Anything that a person types or a program sends."""

    # Built at first use: building them all would slow every start by a second.
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


Shape = TypeVar("Shape", bound=BaseModel)
_PROBLEMS = {
    "missing": "is needed",
    "string_too_short": "is needed",
    "extra_forbidden": "is not something that the table knows here",
    "string_too_long": "is too long: the most is {max_length} characters",
    "too_long": "has too many entries: the most is {max_length}",
    "too_short": "needs at least {min_length}",
    "greater_than": "must be more than {gt}",
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "must be at most {le}",
    "literal_error": "must be {expected}",
    "string_type": "must be text",
    **dict.fromkeys(("int_parsing", "int_type", "int_from_float"), "must be a whole number"),
    **dict.fromkeys(("float_parsing", "float_type", "finite_number"), "must be a number"),
    **dict.fromkeys(("bool_parsing", "bool_type"), "must be true or false"),
    **dict.fromkeys(("tuple_type", "list_type"), "must be a list"),
    **dict.fromkeys(("dict_type", "model_type"), "must be an object with named fields"),
}


# Where a shared field's name is not what the page calls it. A game's own field has a title.
_LABELS = {
    "count": "the number",
    "targets": "the choice of targets",
    "combatants": "the choice of combatants",
    "typed": "real dice",
}


_DEEPEST_NAMED = 16  # steps of the way to a field


def _sentence(shape: type[BaseModel], error: ErrorDetails) -> str:
    labels = _LABELS | {name: f.title for name, f in shape.model_fields.items() if f.title}
    place = [step for step in error["loc"] if step not in {"sheet", "[key]"}] or ["sheet"]
    label = " ".join(
        f"(row {step + 1})," if isinstance(step, int) else quoted(labels.get(step, step))[1:-1]
        for step in place[:_DEEPEST_NAMED]
    )
    label = label.removesuffix(",").replace("_", " ")
    label = label[:1].upper() + label[1:]
    if error["type"] == "value_error":
        cause = str(error["ctx"]["error"])
        return f"{label}: {cause}" if label != "Sheet" else cause
    if problem := _PROBLEMS.get(error["type"]):
        return f"{label} {problem.format(**error.get('ctx', {}))}."
    return f"{label}: {error['msg']}."


def malformed(shape: type[BaseModel], invalid: ValidationError, within: str = "") -> Malformed:
    """One sentence that names the first field at fault."""
    error = invalid.errors(include_url=False)[0]
    place = [str(step) for step in (within, *error["loc"]) if step not in {"", "[key]"}]
    return Malformed(_sentence(shape, error), _UNPRINTABLE.sub("", ".".join(place))[:200])


def read(shape: type[Shape], data: object, within: str = "", context: object = None) -> Shape:
    """Validate, or raise `Malformed`."""
    try:
        return shape.model_validate(data, context=context)
    except ValidationError as invalid:
        raise malformed(shape, invalid, within) from None


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """One spelling for comparing names: Shootin', shootin’ and Shooting are the same skill."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return re.sub(r"ing\b", "in", re.sub(r"['’‘`ʼ\s_-]", "", plain))


def refuse_repeats(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if fold(name) in seen:
            raise ValueError(f"{quoted(name)} is listed twice.")
        seen.add(fold(name))


def _is_blank(row: object) -> bool:
    return isinstance(row, Mapping) and all(tidy(value) in ("", None) for value in row.values())


def named_rows(rows: Any) -> Any:
    """Drop the rows that were left blank. One with anything else in it still needs its name."""
    return [row for row in rows if not _is_blank(row)] if isinstance(rows, list) else rows


class _NamedRow(BaseModel):
    name: Name


_NAMED_ROWS = TypeAdapter(list[_NamedRow], config=ConfigDict(defer_build=True))


def column(heading: str) -> Callable[[Any], Any]:
    """A form sends rows, each with a name and this heading; a file sends an object."""

    def by_name(rows: Any) -> Any:
        if not isinstance(rows, list) or not all(isinstance(row, Mapping) for row in rows):
            return rows
        rows = named_rows(rows)
        names = [row.name for row in _NAMED_ROWS.validate_python(rows)]
        refuse_repeats(names)
        return {name: row.get(heading, "") for name, row in zip(names, rows, strict=True)}

    return by_name
