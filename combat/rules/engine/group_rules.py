"""What a game supplies so that the GM can play a whole group's turn in one step."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, ClassVar, Generic, Literal, NamedTuple

from combat.rules.engine.events import Event
from combat.rules.engine.group_plan import GroupPlan, Step
from combat.rules.engine.play import Play
from combat.rules.engine.scene import Point
from combat.rules.engine.state import C, F, S, State

if TYPE_CHECKING:
    from combat.rules.engine.command import Command
    from combat.rules.tactics.hooks import AnyTactics


class Deed(NamedTuple):
    """What one event adds to the summary of a group's turn. "harm" is a power's, to its `who`."""

    kind: Literal["attack", "move", "draw", "reload", "declare", "power", "harm"]
    target: str = ""  # a name
    hit: bool = False
    wound: str = ""  # as it was dealt


class Reach(NamedTuple):
    """In the game's unit."""

    attack: float  # from where it stands
    pace: float  # of one move


class Rehearsed(NamedTuple):
    words: str  # such as "reloads"
    needs_dice: bool  # so it was not played, and nothing after it can be foreseen


class GroupRules(Generic[C, F, S]):
    """A game that leaves these alone plays its groups a member at a time."""

    cover_words: ClassVar[tuple[str, ...]] = ()  # by level, if the game has cover
    tactics: "ClassVar[type[AnyTactics] | None]" = None  # without it, a group uses no powers

    def coming(self, state: State[C, F, S]) -> Iterable[str]:
        """The turn being played and those after it, as far as a plan could play them."""
        return ()

    def reach(self, one: C) -> Reach:
        raise NotImplementedError

    def can_harm(self, state: State[C, F, S], one: C, target: C) -> bool:
        return True

    def can_attack(self, state: State[C, F, S], who: str) -> bool:
        """Whether what is left of the turn allows it."""
        return True

    def can_use(self, state: State[C, F, S], who: str) -> bool:
        """Whether what is left of the turn allows a power."""
        return True

    def cover_of(self, state: State[C, F, S], target: C) -> int:
        return 0

    def set_cover(self, play: Play[C, F, S], cover: Mapping[str, int]) -> None:
        """By target."""

    def move(self, who: str, to: Point) -> "Command":
        raise NotImplementedError

    def advise(self, state: State[C, F, S], one: C, target: C, step: Step) -> "Command | None":
        """The next thing to do about that target. None ends the turn."""
        raise NotImplementedError

    def rehearse(self, play: Play[C, F, S], action: "Command") -> Rehearsed:
        """Play an action on a copy that is thrown away, unless it needs dice."""
        raise NotImplementedError

    def play(self, play: Play[C, F, S], plan: GroupPlan) -> None:
        """Take each member's turn, for as long as nobody else has to be asked."""
        raise NotImplementedError

    def deed(self, event: Event) -> Deed | None:
        return None
