"""A character's dialog."""

from combat.rules.plain_fudge.building import Edit, count_in_words
from combat.rules.plain_fudge.perception.seen import Seen
from combat.rules.plain_fudge.perception.table import Perception
from combat.screens.dialog import Dialog, Request
from combat.screens.payload import Payload, command
from combat.screens.plain_fudge.cast import CAST_EXTRAS
from combat.screens.plain_fudge.fudge_points import LowerWound, boost, lower_wound
from combat.screens.plain_fudge.weapons import weapon_line
from combat.screens.shared.dialogs.character import CharacterDialog, character_dialog
from combat.screens.shared.gm_tools import GmTools, gm_tools
from combat.screens.shared.sheet_powers import SheetPowers, sheet_powers
from combat.screens.shared.traits import Traits, traits


class FudgeSheet(Dialog, kw_only=True):
    template = "fudge/sheet.html"
    boost = staticmethod(boost)
    count_in_words = staticmethod(count_in_words)
    weapon_line = staticmethod(weapon_line)

    one: Seen
    defence: str  # its level, if that is known
    lower_wound: LowerWound | None
    gm_tools: GmTools | None
    traits: Traits | None
    powers: SheetPowers | None

    def set_points(self, points: int) -> Payload:
        return command(Edit, who=self.one.id, sheet={"fudge_points": points})


def character(request: Request[Perception]) -> CharacterDialog:
    seen = request.perception
    one = seen.find(request.who)
    body = FudgeSheet(
        one=one,
        defence=seen.game.ruleset.ladder.word(one.defences.level) if one.defences else "",
        lower_wound=lower_wound(seen, one),
        gm_tools=gm_tools(request.table, one),
        traits=traits(seen, one),
        powers=sheet_powers(seen, one),
    )
    return character_dialog(request, CAST_EXTRAS, body)
