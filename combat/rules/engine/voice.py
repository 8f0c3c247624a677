"""A line of chat that is spoken in character."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from combat.rules.engine.faces import SHADOW

STRANGER = "A voice"  # what a seat calls a speaker whom it does not know


class Voice(BaseModel):
    """The face as its hearer knew it then. The event's `who` is the name."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    face: Annotated[str, Field(pattern=r"^[a-z]+(-[0-9]+)?$", max_length=60)] = SHADOW
    portrait: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]*$", max_length=60)] = ""
    by: str = ""  # the seat that spoke, unless it was a GM as one of their own
