"""What a command is: its arguments, who may send it, and what it does."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field
from pydantic.json_schema import SkipJsonSchema

from combat.rules.chance import FACES
from combat.rules.engine.aiming import Aim
from combat.rules.engine.fields import Id, Input
from combat.rules.engine.play import AnyPlay
from combat.rules.engine.scene import Point
from combat.rules.fudge.dice import BASE_DICE
from combat.rules.fudge.odds import Odds
from combat.rules.refusal import Forbidden, Refusal
from combat.rules.words import quoted


@dataclass(frozen=True)
class Preview:
    """What a form shows before its command is sent. It holds only what the sender may know."""

    odds: tuple[Odds, ...] = ()
    button: str = ""
    note: str = ""
    way: tuple[Point, ...] = ()  # of a move: its start, each corner, and its end
    length: float = 0
    stop: Point | None = None  # how far along it one move goes, if not to the end


class Command(Input):
    do: ClassVar[str]
    gm_only: ClassVar[bool] = True
    # Meant for the turn that the sender saw, and so refused once that turn has ended.
    turn_bound: ClassVar[bool] = False
    undoable: ClassVar[bool] = True
    is_slow: ClassVar[bool] = False  # it may rewrite every sheet, so it is played in a thread
    # "anywhere" lets the GM play it in a scene that is not shown, and "on_scenes" is for a command
    # that reaches across scenes itself.
    plays: ClassVar[Literal["at_the_table", "anywhere", "on_scenes"]] = "at_the_table"

    scene: SkipJsonSchema[Id | None] = None  # by default, the one that is shown

    def is_for_this_turn(self) -> bool:
        return self.turn_bound

    def named(self) -> Iterator[tuple[str, str]]:
        """The combatants that it names, each with its field. All must be known to the sender."""
        arguments = vars(self)
        for field in ("who", "target", "targets", "combatants"):
            if value := arguments.get(field):
                for who in (value,) if isinstance(value, str) else value:
                    yield field, who

    def authorise(self, play: AnyPlay) -> None:
        if self.gm_only:
            require_gm(play)

    def run(self, play: AnyPlay) -> None:
        raise NotImplementedError

    def preview(self, play: AnyPlay) -> Preview:
        return Preview()

    def aims(self, play: AnyPlay, targets: Sequence[str]) -> Iterator[Aim]:
        """For an attack: the same one, at each of these."""
        return iter(())


def require_gm(play: AnyPlay, to: str = "do that", field: str = "") -> None:
    if not play.sender.is_gm:
        raise Forbidden(f"Only the {play.game.wording.gm} can {to}.", field)


class OwnCommand(Command):
    """Done by or to one combatant, and open to its player."""

    gm_only = False
    who: Id

    def authorise(self, play: AnyPlay) -> None:
        super().authorise(play)
        combatant = play.combatants[self.who]
        if not play.sender.controls(combatant):
            raise Forbidden(f"{combatant.name} is not your character.", "who")


def _read_typed(written: Any) -> Any:
    """Real dice, one roll after another: totals such as "-1", or faces such as "+0--"."""
    if isinstance(written, int | str):
        written = str(written).replace(",", " ").split()
    if not isinstance(written, list | tuple):
        return written
    return [roll if isinstance(roll, list | tuple) else _faces(str(roll)) for roll in written[:20]]


def _faces(roll: str) -> tuple[int, ...]:
    if len(roll) == BASE_DICE and set(roll) <= set(FACES):
        return tuple(FACES[face] for face in roll)
    if re.fullmatch(r"[-+−]?[0-4]", roll):
        marks = int(roll[-1])
        return (FACES.get(roll[0], 1),) * marks + (0,) * (BASE_DICE - marks)
    raise ValueError(f"{quoted(roll)} is not a roll. Type a total from -4 to 4, or faces: +0--.")


Faces = Annotated[
    tuple[Annotated[int, Field(ge=-1, le=1)], ...],
    Field(min_length=BASE_DICE, max_length=BASE_DICE),
]


TypedDice = Annotated[tuple[Faces, ...], BeforeValidator(_read_typed)]


def require_typed_dice(play: AnyPlay, typed: TypedDice) -> None:
    if typed and not play.setting.options.typed_dice:
        raise Refusal("This table does not take typed dice. It is a table option.", "typed")


class RollingCommand(OwnCommand):
    """Its sender may have rolled real dice for it."""

    typed: TypedDice = ()

    def authorise(self, play: AnyPlay) -> None:
        super().authorise(play)
        require_typed_dice(play, self.typed)

    def take_up_dice(self, play: AnyPlay) -> None:
        play.typed[self.who] = list(self.typed)
