"""The undo command. Whoever keeps the history carries it out, with `documents.reverse`."""

from typing import Annotated

from pydantic import Field

from combat.rules.core.command import Command
from combat.rules.core.play import AnyPlay
from combat.rules.refusal import Refusal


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
