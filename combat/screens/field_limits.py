"""What a field of a command or a sheet accepts, so that no form has to say it again."""

from typing import Any, NamedTuple, get_args

from pydantic import BaseModel


class Bounds(NamedTuple):
    least: int
    most: int


def bounds(model: type[BaseModel], field: str) -> Bounds:
    return Bounds(_constraint(model, field, "ge"), _constraint(model, field, "le"))


def longest(model: type[BaseModel], field: str) -> int:
    return _constraint(model, field, "max_length")


def options(model: type[BaseModel], field: str) -> tuple[Any, ...]:
    """The values of a field that is a `Literal`."""
    return get_args(model.model_fields[field].annotation)


def _constraint(model: type[BaseModel], field: str, name: str) -> int:
    rules = model.model_fields[field].metadata
    return next(int(getattr(rule, name)) for rule in rules if hasattr(rule, name))
