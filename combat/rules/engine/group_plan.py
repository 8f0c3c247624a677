"""What the GM has decided for each member of a group, for one round."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from combat.rules.engine.fields import Id, Input
from combat.rules.engine.scene import Point

MOST_STEPS = 50  # a larger group takes more than one press


def _read_move(written: object) -> object:
    """A form sends a place as "12.5,3"."""
    return written.split(",") if isinstance(written, str) and "," in written else written


class Step(Input):
    """One member's turn. With no target and no place to go, it does nothing."""

    target: Id | None = None
    # "closer" is as far as the attack needs. A place out of reach is headed for.
    move: Annotated[Literal["closer", "stay"] | Point, BeforeValidator(_read_move)] = "closer"
    cover: Annotated[int, Field(ge=0)] | None = None  # by default, the target's
    powers: bool = True  # whether it uses one that is worth more than its attack


@dataclass(frozen=True, kw_only=True)
class GroupPlan:
    group: str
    round: int
    steps: Mapping[str, Step]  # by member, of those who are yet to finish
