"""Moving: on the mat, or by a number of inches."""

from dataclasses import dataclass

from combat.rules.engine.advice import MoveCloser, OpenDoor
from combat.rules.toys.moving import Move
from combat.rules.toys.perception.action_options import ActionOptions
from combat.rules.toys.perception.table import Perception
from combat.screens.fragment import Partial
from combat.screens.shared.advice import AdvisedButton, advised_button


@dataclass(frozen=True)
class MoveForm(Partial):
    template = "toys/actions/move.html"
    inches: float
    is_on_mat: bool
    advised: AdvisedButton | None


def move_form(seen: Perception, options: ActionOptions) -> MoveForm:
    step = options.advised
    closer = (
        advised_button(options.who, step, Move) if isinstance(step, MoveCloser | OpenDoor) else None
    )
    return MoveForm(options.inches, options.is_on_mat, closer)
