"""Naming the place in a JSON file at which something is wrong: `fight.hands[2].cards[0]`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from combat.rules.engine.validation import Place, written
from combat.rules.refusal import Malformed, Refusal
from combat.rules.words import quoted

DEEPEST = 40
IF_NEWER = "If the file is from a newer version of Phudge Table, update this server"
_UNKNOWN = f"the table knows no such field. {IF_NEWER}"
_CAUSES = {
    "missing": "it is missing",
    "extra_forbidden": _UNKNOWN,
    "unexpected_keyword_argument": _UNKNOWN,
    "model_type": "it must be an object with named fields",
    "dataclass_type": "it must be an object with named fields",
}


class Fault(Malformed):
    def __init__(self, place: Place, cause: str) -> None:
        where = f"At {written(place)}: " if place else "In this file, "
        super().__init__(f"Nothing was imported. {where}{cause.rstrip('.')}.", written(place))
        self.place, self.cause = place, cause


def walk(value: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    """Every value within a document, with its place."""
    if len(place) > DEEPEST:
        raise Fault(place[:5], "it is nested too deeply")
    yield place, value
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from walk(inner, (*place, step))


def refuse_repeats(place: Place, field: str, values: Iterable[object]) -> None:
    first: dict[object, int] = {}
    for index, value in enumerate(values):
        if first.setdefault(value, index) != index:
            cause = f"{quoted(value)} is repeated: {place[-1]}[{first[value]}] has it too"
            raise Fault((*place, index, field), cause)


@contextmanager
def reading(*place: str | int) -> Iterator[None]:
    """Whatever is refused inside is a fault at this place, or within it."""
    try:
        yield
    except ValidationError as invalid:
        error = invalid.errors(include_url=False)[0]
        cause = _CAUSES.get(error["type"]) or error["msg"].removeprefix("Value error, ")
        raise Fault((*place, *error["loc"]), cause.replace("Input should", "it should")) from None
    except Fault as fault:
        raise Fault((*place, *fault.place), fault.cause) from None
    except Refusal as refusal:
        raise Fault(place, refusal.reason) from None
