"""A power's text, which waits for the GM."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Judgement:
    """A power has been used, and the table cannot work out all that it does."""

    user: str  # a name
    power: str
    text: str
    targets: tuple[str, ...] = ()  # ids, of some who may since have left
