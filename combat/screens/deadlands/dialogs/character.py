"""A character's dialog, and those that open from it."""

from collections.abc import Mapping

from combat.rules.deadlands.attacks.weapon_handling import Draw, PutAway, Reload
from combat.rules.deadlands.health.damage import LoseWind
from combat.rules.deadlands.initiative.choose_card import AlwaysKeepBest
from combat.rules.deadlands.perception.seen import Seen
from combat.rules.deadlands.perception.table import Perception
from combat.rules.deadlands.perception.weapon_bars import WeaponBars
from combat.rules.deadlands.ruleset import LADDER, RULESET
from combat.screens.deadlands.cast import CAST_EXTRAS
from combat.screens.deadlands.corrections import Corrections, corrections
from combat.screens.deadlands.dialogs import chips, damage, overrule, rolls
from combat.screens.dialog import Builders, Dialog, Request
from combat.screens.payload import Payload, command
from combat.screens.shared.dialogs.character import CharacterDialog, character_dialog
from combat.screens.shared.gm_tools import GmTools, gm_tools
from combat.screens.shared.sheet_powers import SheetPowers, sheet_powers
from combat.screens.shared.traits import Traits, traits


class DeadlandsSheet(Dialog, kw_only=True):
    template = "deadlands/sheet.html"
    ladder = LADDER
    one: Seen
    traits: Traits | None
    powers: SheetPowers | None
    weapon_bars: Mapping[str, WeaponBars]
    gm_tools: GmTools | None
    corrections: Corrections | None
    may_overrule: bool

    @property
    def misspellings(self) -> list[str]:
        return self.one.sheet.misspellings(RULESET.skills) if self.one.sheet else []

    @property
    def flip_keeps_best(self) -> Payload:
        return command(AlwaysKeepBest, who=self.one.id, on=not self.one.keeps_best)

    @property
    def lose_wind(self) -> Payload:
        return command(LoseWind, who=self.one.id)

    def draw(self, weapon: str) -> Payload:
        return command(Draw, who=self.one.id, weapon=weapon)

    def put_away(self, weapon: str) -> Payload:
        return command(PutAway, who=self.one.id, weapon=weapon)

    def reload(self, weapon: str) -> Payload:
        return command(Reload, who=self.one.id, weapon=weapon)


def _character(request: Request[Perception]) -> CharacterDialog:
    seen = request.perception
    one = seen.find(request.who)
    body = DeadlandsSheet(
        one=one,
        traits=traits(request.perception, one),
        powers=sheet_powers(seen, one),
        weapon_bars=seen.weapon_bars(one),
        gm_tools=gm_tools(request.table, one),
        corrections=corrections(seen, one),
        may_overrule=bool(seen.rulings(one)),
    )
    return character_dialog(request, CAST_EXTRAS, body)


DIALOGS: Builders = {
    "character": _character,
    "check": rolls.check_with_options,
    "chips": chips.chips_dialog,
    "contest": rolls.contest_with_options,
    "damage": damage.damage_dialog,
    "overrule": overrule.overrule_dialog,
}
