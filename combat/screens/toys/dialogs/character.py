"""A toy's dialog, and those that open from it."""

from combat.rules.toys.attacks.reactions import DAMAGE_TYPES
from combat.rules.toys.characters import skills
from combat.rules.toys.characters.building import Edit
from combat.rules.toys.perception.seen import Seen
from combat.rules.toys.perception.table import Perception
from combat.rules.toys.ruleset import LADDER, SKILLS
from combat.screens.dialog import Builders, Dialog, Request
from combat.screens.payload import Payload, command
from combat.screens.shared.dialogs.actions import check_dialog
from combat.screens.shared.dialogs.character import CharacterDialog, character_dialog
from combat.screens.shared.dialogs.contest import contest_dialog
from combat.screens.shared.gm_tools import GmTools, gm_tools
from combat.screens.shared.sheet_powers import SheetPowers, sheet_powers
from combat.screens.shared.traits import Traits, traits
from combat.screens.toys.cast import CAST_EXTRAS
from combat.screens.toys.dialogs.wound import wound_dialog
from combat.screens.toys.hurt_parts import HurtParts


class ToySheet(Dialog):
    template = "toys/sheet.html"
    ladder = LADDER
    damage_types = DAMAGE_TYPES
    one: Seen
    gm_tools: GmTools | None
    traits: Traits | None
    powers: SheetPowers | None

    @property
    def misspellings(self) -> list[str]:
        sheet = self.one.sheet
        return sheet.misspellings(SKILLS) if sheet and self.one.is_controlled else []

    @property
    def link_usual_skills(self) -> Payload | None:
        one = self.one
        if one.is_controlled and one.sheet and one.sheet.missing_links():
            return command(Edit, who=one.id, sheet={}, usual_parts=True)
        return None

    @property
    def skill_advice(self) -> str:
        """For a hero's player, while its skills differ from what the game suggests."""
        one = self.one
        if not (one.sheet and one.is_controlled and one.is_hero):
            return ""
        differs = any(allowance.left for allowance in skills.allowances(one.sheet.skills))
        return skills.advice(one.sheet.skills) if differs else ""


def _character(request: Request[Perception]) -> CharacterDialog:
    seen = request.perception
    one = seen.find(request.who)
    body = ToySheet(one, gm_tools(request.table, one), traits(seen, one), sheet_powers(seen, one))
    return character_dialog(request, CAST_EXTRAS, body)


def _hurt_parts(request: Request[Perception]) -> HurtParts | None:
    if not request.query.get("who"):
        return None
    return HurtParts(tuple(request.perception.find(request.controlled).hurt_parts or ()))


DIALOGS: Builders = {
    "character": _character,
    "check": lambda request: check_dialog(request, _hurt_parts(request)),
    "contest": lambda request: contest_dialog(request, _hurt_parts(request)),
    "wound": wound_dialog,
}
