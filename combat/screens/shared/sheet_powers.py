"""The powers on a character's sheet, with their uses, and the ways to change them."""

from typing import Any

from combat.rules.commands.editing import Edit
from combat.rules.engine.game import AnyGame
from combat.rules.engine.perception import AnyPerception
from combat.rules.engine.seen import AnySeen
from combat.rules.engine.sheet import Sheet
from combat.rules.powers.commands import SetUses
from combat.rules.powers.model import MOST_POWERS, Power
from combat.rules.powers.modifiers import move_under
from combat.rules.powers.power_words import describe_effects, describe_power
from combat.rules.powers.sheet_edits import changing
from combat.screens.dialog import Dialog
from combat.screens.payload import Payload, command


class SheetPowers(Dialog):
    template = "table/powers/on_sheet.html"
    game: AnyGame
    one: AnySeen
    sheet: Sheet
    may_change: bool
    can_undo: bool

    @property
    def has_room(self) -> bool:
        return len(self.sheet.powers) < MOST_POWERS

    def words(self, power: Power) -> str:
        return describe_power(self.game, power)

    def hex_words(self, spell: Any) -> str:
        return describe_effects(self.game, spell.aim, spell.effects)

    def move(self, usual: int) -> float:
        """With the character's conditions."""
        return move_under(self.one.all_conditions, usual)

    def set_uses(self, power: Power, left: int) -> Payload:
        return command(SetUses, who=self.one.id, power=power.name, left=left)

    def remove(self, power: Power) -> Payload:
        without = changing(self.sheet, power.model_dump(mode="json"), None)
        return command(Edit, who=self.one.id, **without)


def has_powers(game: AnyGame) -> bool:
    return SetUses.do in game.command_named


def sheet_powers(seen: AnyPerception, one: AnySeen) -> SheetPowers | None:
    """None unless the seat knows the sheet."""
    if one.sheet is None or not has_powers(seen.game):
        return None
    is_gm = seen.viewer.is_gm
    may_change = one.is_controlled and (is_gm or one.id not in seen.fighting)
    return SheetPowers(seen.game, one, one.sheet, may_change, is_gm)
