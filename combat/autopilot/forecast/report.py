"""A forecast's answer, as it is saved, shown and sent."""

from typing import Literal, NotRequired, TypedDict

Status = Literal["waiting", "running", "done", "cancelled", "failed"]


class Risk(TypedDict):
    name: str
    down: float
    dead: float


class Report(TypedDict):
    """Every chance is a fraction of all the fights. `rounds` leaves out the stalemates."""

    fights: int
    heroes: float
    foes: float
    stalemate: float
    standoff: NotRequired[float]  # those stalemates in which neither side could get at the other
    interval: list[float]
    rounds: dict[str, float]
    median_rounds: int | None
    most_rounds: int
    risks: dict[str, Risk]
    ignores: list[str]


class Progress(TypedDict):
    title: str
    status: Status
    wanted: int
    seed: int
    report: Report | None  # of the fights so far
