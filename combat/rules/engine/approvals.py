"""What a player has asked for, and the GM has yet to answer."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field


@dataclass(frozen=True, kw_only=True)
class Purchase:
    """Its price stays on the sheet until it is approved, and cannot be spent on anything else."""

    name: str
    price: Annotated[int, Field(ge=0)]
    extra: str = ""  # its key in the price list. Without one, it is a level of the named trait
    level: int = 0


@dataclass(frozen=True, kw_only=True)
class PendingEdit:
    """The fields of a sheet that a player would change: as they were, and as they would be."""

    baseline: dict[str, Any]
    sheet: dict[str, Any]
    renames: dict[str, dict[str, str]] = field(default_factory=dict)
    declined: bool = False  # it is kept until its player changes or withdraws it
