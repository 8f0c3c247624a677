"""A campaign's game state: plain values that commands replace and never alter."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Generic, Literal, Self, TypeVar

from pydantic import Field

from combat.rules.engine.approvals import PendingEdit, Purchase
from combat.rules.engine.ask import Ask
from combat.rules.engine.condition import Condition, Grip, Status
from combat.rules.engine.judgement import Judgement
from combat.rules.engine.offstage import Offstage
from combat.rules.engine.options import Options
from combat.rules.engine.progress import MOST_TRACKS, Chase, ProgressTrack
from combat.rules.engine.put_off import PutOff
from combat.rules.engine.recent_roll import RecentRoll
from combat.rules.engine.scene import Point, Scene
from combat.rules.engine.sheet import Sheet
from combat.rules.fudge.track import Wound
from combat.rules.powers.model import Power

GaveUp = Literal["", "fled", "surrendered"]
Sighting = Literal["now", "earlier", "never"]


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
    at: Point | None = None  # on the floor
    travels: bool = False  # with the heroes, though it is none
    gave_up: GaveUp = ""  # until it is brought back, or joins a fight
    sighting: Sighting = "now"  # when the heroes have seen it. Without fog it is always now
    last_seen: Point | None = None  # while it is out of sight, if they ever saw where it stood
    uses_spent: Mapping[str, int] = field(default_factory=dict)  # by power
    knocked_out: bool = False  # by a pulled blow, until a Scratch is healed
    grip: Grip | None = None  # while a grab holds it
    purchases: tuple[Purchase, ...] = ()  # these two wait for the GM's approval
    pending_edit: PendingEdit | None = None
    put_off: tuple[PutOff, ...] = ()  # until its player has rolled
    recent_rolls: tuple[RecentRoll, ...] = ()

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def is_up(self) -> bool:
        return self.status == "up"

    @property
    def is_hero(self) -> bool:
        return self.sheet.side == "heroes"

    @property
    def is_foe(self) -> bool:
        return self.sheet.side == "foes"

    @property
    def is_bystander(self) -> bool:
        return self.sheet.side == "bystanders"

    @property
    def is_travelling(self) -> bool:
        return self.travels or self.is_hero

    def uses_left(self, power: Power) -> int | None:
        """None if there is no limit."""
        return power.uses and max(0, power.uses - self.uses_spent.get(power.name, 0))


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
class Absentee:
    """A player's character who waits in a scene that is not shown."""

    name: str
    seat: str
    scene: str


@dataclass(frozen=True, kw_only=True)
class CampaignState:
    """What outlasts a fight and belongs to no one combatant."""

    options: Options
    clock: int = 0
    asks: tuple[Ask, ...] = ()
    sessions: int = 0
    in_session: bool = False
    mat: Scene | None = None  # the scene that is shown. It is saved in a row of its own
    absent: tuple[Absentee, ...] = ()
    own_conditions: tuple[Condition, ...] = ()  # those that the GM has made, latest last
    to_judge: tuple[Judgement, ...] = ()  # latest last
    tracks: Annotated[tuple[ProgressTrack, ...], Field(max_length=MOST_TRACKS)] = ()
    chase: Chase | None = None

    @property
    def engaged(self) -> tuple[str, ...]:
        """Those in the middle of something, whom a change of scene does not leave behind."""
        chase = self.chase
        return (chase.quarry.who, chase.pursuer.who) if chase and not chase.outcome else ()


C = TypeVar("C", bound=Combatant)
F = TypeVar("F", bound=Fight)
S = TypeVar("S", bound=CampaignState)


@dataclass
class State(Generic[C, F, S]):
    setting: S
    combatants: Mapping[str, C]  # those who are present, in order of joining
    fight: F | None = None
    offstage: Offstage = field(default_factory=Offstage, compare=False)
    is_backstage: bool = False  # its scene is one that the GM is building in private

    @property
    def scene(self) -> Scene | None:
        return self.setting.mat

    @property
    def scene_id(self) -> str | None:
        return self.setting.mat.id if self.setting.mat else None

    @property
    def floor(self) -> Scene | None:
        """The scene, if tokens stand on it."""
        scene = self.setting.mat
        return scene if scene and scene.has_floor else None

    def fighters(self) -> list[C]:
        """Those in the fight, in order of joining."""
        members = set(self.fight.members) if self.fight else ()
        return [one for who, one in self.combatants.items() if who in members]

    def is_fighting(self, who: str) -> bool:
        return self.fight is not None and who in self.fight.members
