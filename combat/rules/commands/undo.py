"""The undo command. Whoever keeps the history carries it out, with `reversals.reverse`."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from combat.rules.commands.campaign import PassTime, TimePassed
from combat.rules.commands.conditions import ConditionEnded, RemoveCondition
from combat.rules.commands.ownership import Mark
from combat.rules.engine.command import Command
from combat.rules.engine.events import Event, Told
from combat.rules.engine.numbering import Renumbered
from combat.rules.engine.play import AnyPlay, Revealed
from combat.rules.refusal import Refusal


class SideEffect(Event):
    """A game's event that can be told ahead of the action that caused it."""


_SIDE_EFFECTS = (SideEffect, TimePassed, ConditionEnded, Revealed, Renumbered)
_DONE_FOR_THOSE = (PassTime.do, RemoveCondition.do, Mark.do)


def action_first(do: str, told: Sequence[Told]) -> tuple[Told, ...]:
    """An undo is named after the first of these: the repair, and not the hour that it took."""
    if do in _DONE_FOR_THOSE:
        return tuple(told)
    return tuple(sorted(told, key=lambda each: isinstance(each.event, _SIDE_EFFECTS)))


class Undo(Command):
    do = "undo"
    undoable = False
    event: Annotated[int, Field(ge=0)] | None = None

    def run(self, play: AnyPlay) -> None:
        """Nothing happens within one state; performing it only checks who sent it."""

    def confirm(self, latest: int | None) -> int:
        """The event to take back, given the latest that still stands."""
        if latest is None:
            raise Refusal("There is nothing to undo.")
        if self.event not in {None, latest}:
            raise Refusal("Something else has happened since, so nothing was undone.", "event")
        return latest
