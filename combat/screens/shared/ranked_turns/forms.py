"""The forms of an attack and of a move."""

from typing import Any, Self

from combat.rules.engine.advice import MoveCloser, OpenDoor
from combat.rules.engine.command import OwnCommand
from combat.rules.engine.perception import AnyPerception
from combat.screens.dialog import OnDemand
from combat.screens.fragment import Partial
from combat.screens.payload import Payload
from combat.screens.shared.advice import AdvisedButton, advised_button
from combat.screens.shared.blow_field import BlowField
from combat.screens.shared.conditions import held_by
from combat.screens.shared.prompt import Targets, first_target, targets_for
from combat.screens.shared.ranked_turns.turn import on_demand


class AttackForm(Partial, kw_only=True):
    """A game's subclass and template add its buttons. Its part `aim` has its own fields."""

    template = "table/ranked_turns/attack.html"
    targets: Targets
    takes_typed_dice: bool
    aim: OnDemand
    blow: BlowField | None
    held: tuple[tuple[str, Payload], ...]  # each name, and letting go of them

    @classmethod
    def of(
        cls, seen: AnyPerception, who: str, name: str, target: str, *, is_ranged: bool, **own: Any
    ) -> Self:
        one = seen.combatants[who]
        among = targets_for(seen, one)
        return cls(
            targets=Targets("target", among, first_target(among, target), one.at is not None),
            takes_typed_dice=seen.options.typed_dice,
            aim=on_demand("aim", seen, who, name),
            blow=None if is_ranged else BlowField(),
            held=held_by(seen, one),
            **own,
        )


class MoveForm(Partial):
    """On the floor, or by a number, which the command takes under the name of the game's units."""

    template = "table/ranked_turns/move.html"
    reach: float
    unit: str
    units: str
    is_on_floor: bool
    advised: AdvisedButton | None


def move_form(
    seen: AnyPerception, who: str, reach: float, unit: str, advised: object, move: type[OwnCommand]
) -> MoveForm:
    button, is_on_floor = None, seen.combatants[who].at is not None
    if isinstance(advised, MoveCloser | OpenDoor):
        button = advised_button(who, advised, move)
    return MoveForm(reach, unit, seen.game.scale.units, is_on_floor, button)
