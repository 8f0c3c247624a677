"""Dice and cards that belong to no character."""

from typing import Any

from combat.rules.commands.free_draw import DrawCards
from combat.rules.commands.ordinary_dice import RollOrdinaryDice
from combat.rules.refusal import Forbidden
from combat.screens.dialog import Dialog, Request
from combat.screens.field_limits import bounds
from combat.screens.payload import Payload, arguments, command


class DiceDialog(Dialog):
    template = "table/dialogs/dice.html"
    usual_sides = (4, 6, 8, 10, 12, 20, 100)
    roll = command(RollOrdinaryDice)
    draw = command(DrawCards)
    cards = bounds(DrawCards, "count")
    may_be_secret: bool
    has_typed_dice: bool

    @staticmethod
    def one_die(sides: int) -> Payload:
        return arguments(RollOrdinaryDice, formula=f"d{sides}")


def dice_dialog(request: Request[Any]) -> DiceDialog:
    seen = request.perception
    if seen.viewer.role == "spectator":
        raise Forbidden("Spectators can only watch.")
    return DiceDialog(seen.viewer.is_gm, seen.options.typed_dice)
