"""Refusing a power at the very field that is wrong, from a check that looks at several."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError


def fault(cause: str, *place: str | int) -> ValidationError:
    """Raised in a validator, its place is added to that of the value being validated."""
    return ValidationError.from_exception_data(
        "Power", [{"type": "value_error", "loc": place, "input": None, "ctx": {"error": cause}}]
    )


@contextmanager
def within(*place: str | int) -> Iterator[None]:
    """Whatever is found wrong in the block is wrong at this place."""
    try:
        yield
    except ValidationError as invalid:
        error = invalid.errors()[0]
        raise fault(str(error["ctx"]["error"]), *place, *error["loc"]) from None
    except ValueError as error:
        raise fault(str(error), *place) from None
