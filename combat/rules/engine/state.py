"""A campaign's game state: plain values that commands replace and never alter."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Generic, Literal, Self, TypeVar

from pydantic import Field

from combat.rules.engine.fields import Input
from combat.rules.engine.sheet import Sheet
from combat.rules.fudge.track import Wound

Status = Literal["up", "down", "dead"]
Point = tuple[float, float]


class Options(Input):
    """A game adds its own. The settings page is drawn from the titles and descriptions."""

    show_odds: bool = Field(
        default=True, title="Show the odds", description="The exact chance, before every roll."
    )
    typed_dice: bool = Field(
        default=False,
        title="Allow real dice",
        description="Anyone may type in what they rolled. The log marks it as typed.",
    )


def option_title(name: str) -> str:
    """What the settings page calls an option, in whichever game has it."""
    kinds = [Options]
    for kind in kinds:
        if name in kind.model_fields:
            return kind.model_fields[name].title or name
        kinds += kind.__subclasses__()
    return name


@dataclass(frozen=True, kw_only=True)
class Condition:
    name: str
    modifier: int = 0
    rounds: int | None = None


@dataclass(frozen=True, kw_only=True)
class Combatant:
    id: str
    sheet: Sheet
    joined: int
    seat: str | None = None
    group: str = ""
    hidden: bool = False
    mysterious: bool = False
    status: Status = "up"
    wounds: tuple[Wound, ...] = ()
    fights_on: bool = False
    conditions: tuple[Condition, ...] = ()
    at: Point | None = None  # on the mat

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def is_up(self) -> bool:
        return self.status == "up"

    @property
    def is_hero(self) -> bool:
        return self.sheet.side == "heroes"


@dataclass(kw_only=True)
class Fight:
    """Each command works on a shallow copy, so fields are replaced and hold immutable values."""

    members: tuple[str, ...] = ()
    surprised: tuple[str, ...] = ()
    round: int = 1
    turns_begun: int = 0

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    @property
    def phase(self) -> str:
        return "turns"

    @property
    def current(self) -> str | None:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Ask:
    """A roll that the GM has asked for."""

    who: str
    trait: str
    difficulty: int


@dataclass(frozen=True, kw_only=True)
class Obstacle:
    id: int
    label: str
    shape: str
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True, kw_only=True)
class Mat:
    row_fields: ClassVar[tuple[str, ...]] = ("obstacles",)  # undo keeps these row by row

    width: float
    height: float
    picture: str = ""
    obstacles: tuple[Obstacle, ...] = ()


@dataclass(frozen=True, kw_only=True)
class CampaignState:
    """What outlasts a fight and belongs to no one combatant."""

    options: Options
    clock: int = 0
    asks: tuple[Ask, ...] = ()
    sessions: int = 0
    in_session: bool = False
    mat: Mat | None = None


C = TypeVar("C", bound=Combatant)
F = TypeVar("F", bound=Fight)
S = TypeVar("S", bound=CampaignState)


@dataclass
class State(Generic[C, F, S]):
    setting: S
    combatants: Mapping[str, C]  # in order of joining
    fight: F | None = None

    def fighters(self) -> list[C]:
        """Those in the fight, in order of joining."""
        members = set(self.fight.members) if self.fight else ()
        return [one for who, one in self.combatants.items() if who in members]

    def is_fighting(self, who: str) -> bool:
        return self.fight is not None and who in self.fight.members
