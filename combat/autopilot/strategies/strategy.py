"""What a game supplies so that its combatants can play themselves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from combat.rules.engine.state import C, F, S, State
from combat.rules.tactics.hooks import AnyTactics

Move = dict[str, Any]  # a command, as anyone would send it


@dataclass(frozen=True)
class Trial:
    """A ready fight for a newcomer, who plays `hero`."""

    title: str
    blurb: str
    hero: str  # the name of a ready-made sheet
    setup: Sequence[Move]  # the GM's commands, once the hero is at the table
    hint: Callable[[Any, str], str]  # from the state, for one of the visitors' characters


class Strategy(Generic[C, F, S]):
    """It keeps nothing between commands and rolls no dice, so any process chooses the same."""

    ignores: ClassVar[Sequence[str]]  # told to whoever reads a forecast
    tactics: ClassVar[type[AnyTactics] | None] = None  # if it uses powers
    trial: ClassVar[Trial | None] = None

    def waiting_for(self, state: State[C, F, S]) -> Sequence[str]:
        """The combatants who have something to decide before the fight can go on."""
        raise NotImplementedError

    def choose(self, state: State[C, F, S], who: str) -> Move:
        """The next command for one of those."""
        raise NotImplementedError

    def reaction(self, state: State[C, F, S], one: C) -> Move | None:
        """What it would do at once, in anyone's turn, though the table does not wait for it."""
        return None

    def chore(self, state: State[C, F, S]) -> Move | None:
        """The GM's own command that the fight is waiting for, if any."""
        return None


AnyStrategy = Strategy[Any, Any, Any]
