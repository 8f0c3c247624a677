"""Putting one power on several sheets, for one undo."""

from typing import Any

from combat.rules.commands.editing import Edit
from combat.rules.commands.several import Several
from combat.rules.engine.fields import read
from combat.rules.engine.play import AnyPlay
from combat.rules.powers.reading import read_power
from combat.rules.powers.sheet_edits import giving
from combat.rules.refusal import Refusal


class GivePower(Several):
    do = "give_power"
    is_slow = True
    power: dict[str, Any]

    def run(self, play: AnyPlay) -> None:
        power, edit = read_power(play.game, self.power), play.game.command_named[Edit.do]
        for who in self.chosen():
            one = play.combatants[who]
            try:
                read(edit, {"who": who, **giving(one.sheet, power)}).run(play)
            except Refusal as refusal:
                raise Refusal(f"{one.name} cannot have it. {refusal.reason}", "cast") from None
