"""The form for a whole sheet, new or old."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, Self, cast

from combat.rules.commands.combatants import Add
from combat.rules.commands.editing import Edit
from combat.rules.engine.game import AnyGame
from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.seen import SheetType
from combat.rules.engine.sheet import Sheet
from combat.rules.fudge.ladder import FAIR
from combat.screens.dialog import Dialog, Request
from combat.screens.field_limits import bounds, longest
from combat.screens.payload import Payload, command
from combat.screens.shared.choices import SIDES, Option, side_options
from combat.screens.shared.pending_edits import edit_warning, sheet_to_edit
from combat.table.library.new_beast import NewBeast


class SheetForm(Dialog, Generic[SheetType]):
    """It has the fields that every sheet has. A game's subclass and template add its own."""

    template = "table/dialogs/edit.html"
    longest_name = longest(Sheet, "name")
    count = bounds(Add, "count")
    to_bestiary = command(NewBeast)

    game: AnyGame
    is_gm: bool
    sheet: SheetType  # for a new character, a blank one
    who: str = ""
    private_notes: str = ""
    is_locked: bool = False  # in a fight, a player may change only the notes
    scenes: tuple[Option, ...] = ()  # where else the GM could put a new character
    warning: str = ""

    @classmethod
    def requested(cls, request: Request[Any]) -> Self:
        seen: AnyPerception = request.perception
        game, is_gm = seen.game, seen.viewer.is_gm
        if not request.query.get("who"):
            side = next((one for one in SIDES if one == request.query.get("side")), SIDES[0])
            blank = cast("SheetType", game.types.sheet(name="-", side=side))
            return cls(game, is_gm, blank, scenes=tuple(request.other_scenes()))
        one = seen.find(request.controlled)
        is_locked = one.id in seen.fighting and not is_gm
        sheet, warning = sheet_to_edit(seen, one), edit_warning(seen, one)
        return cls(game, is_gm, sheet, one.id, one.private_notes or "", is_locked, warning=warning)

    @property
    def is_new(self) -> bool:
        return not self.who

    @property
    def save(self) -> Payload:
        if self.is_new:
            return command(Add, sheet={"side": self.sheet.side})
        return command(Edit, who=self.who)

    @property
    def sides(self) -> tuple[Option, ...]:
        return side_options(self.game)

    @property
    def baseline(self) -> Mapping[str, object]:
        """The sheet as it was opened, against which changes made meanwhile are merged."""
        return self.sheet.shown | {"private_notes": self.private_notes}

    @property
    def attribute_levels(self) -> tuple[str, ...]:
        return self.game.ruleset.ladder.between(*self.game.ruleset.attribute_range)

    @property
    def suggested_levels(self) -> Sequence[int]:
        """A new sheet has a nameless skill at each of these."""
        return ()

    @property
    def skills(self) -> list[tuple[str, int]]:
        nameless = [("", level) for level in self.suggested_levels if self.is_new]
        return [*self.sheet.skills.items(), *nameless]

    @property
    def new_skill(self) -> tuple[str, int]:
        return "", FAIR
