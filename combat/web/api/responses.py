"""What the JSON API answers with. These fields are promised, so they can only be added to."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict


class Done(BaseModel):
    ok: Literal[True] = True


class Failed(BaseModel):
    ok: Literal[False]
    error: str
    field: str = ""


class Seated(Done):
    id: str
    seat: str
    token: str


class Opened(Seated):
    invite: str


class Saved(Done):
    version: int


class SceneImported(Saved):
    scene: str
    needs_picture: bool


class Roll(BaseModel):
    who: str
    trait: str
    result: int
    ace: bool
    bust: bool


class Receipt(Saved):
    rolls: list[Roll]


class Chance(BaseModel):
    """Chances are exact fractions, such as “50/81”."""

    title: str
    chance: str
    outcomes: dict[str, str]


class Odds(Done):
    odds: list[Chance]


class Line(BaseModel):
    """In words for people, which may change."""

    text: str
    detail: str
    working: list[str]
    cards: list[str]


class Entry(BaseModel):
    event: int
    at: datetime
    undone: bool
    lines: list[Line]


class Log(BaseModel):
    entries: list[Entry]
    earlier: int | None


class Page(BaseModel):
    id: str
    title: str
    text: str
    folder: str
    version: int


class Journal(BaseModel):
    pages: list[Page]


class View(BaseModel):
    """What a seat may not see is absent. The manual lists each combatant's fields."""

    model_config = ConfigDict(extra="allow")

    version: int
    round: int
    phase: Literal["idle", "deal", "choose", "turns"]
    order: list[str]
    current: str | None
    declared: str | None
    combatants: dict[str, dict[str, Any]]
