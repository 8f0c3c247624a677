"""The bright button of a turn in which the best thing is to move or to wait."""

from dataclasses import dataclass

from combat.rules.commands.fights import EndTurn
from combat.rules.engine.advice import MoveCloser, Wait
from combat.rules.engine.command import OwnCommand
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, command


@dataclass(frozen=True)
class AdvisedButton(Partial):
    template = "table/advised_button.html"
    note: str
    label: str
    command: Payload


def advised_button(who: str, advice: MoveCloser | Wait, move: type[OwnCommand]) -> AdvisedButton:
    """`move` is the game's own command."""
    if isinstance(advice, Wait):
        return AdvisedButton(advice.reason, "End the turn", command(EndTurn, who=who))
    return AdvisedButton(
        f"{advice.towards} is too far away. You can also tap the floor to pick a place.",
        f"Move towards {advice.towards}",
        command(move, who=who, to=advice.to),
    )
