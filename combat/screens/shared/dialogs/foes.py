"""Adding foes and bystanders: by name alone, from the bestiary, or ready-made."""

from collections.abc import Iterable

from combat.rules.commands.combatants import Add
from combat.rules.engine.fields import Name
from combat.rules.engine.game import AnyGame
from combat.rules.engine.sheet import Sheet
from combat.rules.fudge.ladder import FAIR
from combat.rules.value import Value
from combat.screens.dialog import Dialog
from combat.screens.field_limits import bounds, longest
from combat.screens.payload import Payload, arguments, command
from combat.screens.shared.choices import Option, side_options
from combat.screens.shared.face import Face, face_on


class _AddBeast(Add):
    """The table swaps `beast` for the saved sheet before the rules see the command."""

    beast: Name


class Beast(Value):
    name: str
    notes: str
    face: Face
    forget: Payload

    @property
    def pick(self) -> Payload:
        return arguments(_AddBeast, beast=self.name)


class ReadyFoe(Value):
    name: str
    notes: str
    face: Face

    @property
    def pick(self) -> Payload:
        return arguments(Add, ready_made=self.name)


class Foes(Dialog):
    template = "table/dialogs/foes.html"
    is_live = True
    add = command(Add, sheet={"side": "foes"})
    longest_name = longest(Sheet, "name")
    count = bounds(Add, "count")

    bestiary: tuple[Beast, ...]
    ready_made: tuple[ReadyFoe, ...]
    sides: tuple[Option, ...]
    scenes: tuple[Option, ...]
    fair: str  # the ladder's word for it


def foes(game: AnyGame, bestiary: Iterable[Beast], scenes: Iterable[Option]) -> Foes:
    ready_made = (
        ReadyFoe(one.name, one.notes, face_on(one))
        for one in game.ready_made
        if one.side != "heroes"
    )
    sides = tuple(option for option in side_options(game) if option[0] != "heroes")
    fair = game.ruleset.ladder.word(FAIR)
    return Foes(tuple(bestiary), tuple(ready_made), sides, tuple(scenes), fair)
