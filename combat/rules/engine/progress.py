"""Progress that the table keeps count of: named tracks and countdowns, and a chase."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, Self

from pydantic import Field

from combat.rules.engine.fields import Id, Name

MOST_TRACKS = 12
MOST_STEPS = 20
LONGEST_LEAD = 6
LONGEST_RUN = 10

Steps = Annotated[int, Field(ge=1, le=MOST_STEPS)]
MovesOn = Literal["success", "failure"]
Space = Annotated[int, Field(ge=0, le=LONGEST_LEAD + LONGEST_RUN)]


@dataclass(frozen=True, kw_only=True)
class ProgressTrack:
    """It goes by its name, since a gap in numbered ids would tell of a secret one."""

    name: Name
    steps: Steps
    taken: Annotated[int, Field(ge=0, le=MOST_STEPS)] = 0
    countdown: bool = False  # it is shown by the steps that are left
    secret: bool = False
    moves_on: MovesOn = "success"  # of a roll that is made for it

    def __post_init__(self) -> None:
        if self.taken > self.steps:
            raise ValueError("a track cannot be past its last step")

    @property
    def is_done(self) -> bool:
        return self.taken == self.steps

    @property
    def count(self) -> int:
        return self.steps - self.taken if self.countdown else self.taken

    @property
    def standing(self) -> str:
        return f"{self.count} left" if self.countdown else f"{self.count} of {self.steps}"

    @property
    def ending(self) -> str:
        return "has run out" if self.countdown else "is full"

    def stepped(self, by: int) -> Self:
        return replace(self, taken=max(0, min(self.steps, self.taken + by)))


@dataclass(frozen=True, kw_only=True)
class Runner:
    who: Id
    trait: Name
    space: Space


@dataclass(frozen=True, kw_only=True)
class Chase:
    quarry: Runner
    pursuer: Runner
    safety: Space  # where the quarry gets away
    round: Annotated[int, Field(ge=1)] = 1  # the next to be rolled

    @property
    def runners(self) -> tuple[Runner, Runner]:
        return self.quarry, self.pursuer

    @property
    def gap(self) -> int:
        return self.quarry.space - self.pursuer.space

    @property
    def to_go(self) -> int:
        return self.safety - self.quarry.space

    @property
    def outcome(self) -> Literal["", "caught", "escaped"]:
        return "caught" if self.gap <= 0 else "escaped" if self.to_go <= 0 else ""

    def sides(self, who: str) -> tuple[Runner, Runner]:
        """That one, and then the other."""
        return self.runners if who == self.quarry.who else (self.pursuer, self.quarry)

    def with_runner(self, runner: Runner) -> Self:
        if runner.who == self.quarry.who:
            return replace(self, quarry=runner)
        return replace(self, pursuer=runner)

    def moved(self, who: str, by: int) -> Self:
        """Neither passes the other, or leaves the track."""
        runner = self.sides(who)[0]
        is_quarry = runner is self.quarry
        first, last = (self.pursuer.space, self.safety) if is_quarry else (0, self.quarry.space)
        return self.with_runner(replace(runner, space=max(first, min(last, runner.space + by))))
