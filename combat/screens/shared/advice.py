"""The bright button of a turn in which the best thing is to move, open a door or wait."""

from combat.rules.commands.fights import EndTurn
from combat.rules.engine.advice import MoveCloser, OpenDoor, Wait
from combat.rules.engine.command import OwnCommand
from combat.rules.scenes.doors import SetDoor
from combat.screens.fragment import Partial
from combat.screens.payload import Payload, command


class AdvisedButton(Partial):
    template = "table/advised_button.html"
    note: str
    label: str
    command: Payload
    ends_turn: bool = False  # then it takes the place of the bar's own End


def open_door(who: str, advice: OpenDoor) -> Payload:
    return command(SetDoor, who=who, wall=advice.wall, state="open")


def advised_button(
    who: str, advice: MoveCloser | OpenDoor | Wait, move: type[OwnCommand]
) -> AdvisedButton:
    """`move` is the game's own command."""
    if isinstance(advice, Wait):
        return AdvisedButton(advice.reason, "End turn", command(EndTurn, who=who), ends_turn=True)
    if isinstance(advice, OpenDoor):
        note = f"It is in the way to {advice.towards}, and opening it is free."
        return AdvisedButton(note, "Open the door", open_door(who, advice))
    why = "is behind something" if advice.is_blocked else "is too far away"
    return AdvisedButton(
        f"{advice.towards} {why}. You can also tap the floor to pick a place.",
        f"Move towards {advice.towards}",
        command(move, who=who, to=advice.to),
    )
