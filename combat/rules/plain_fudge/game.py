"""Plain Fudge, plugged into the table: one edition for each campaign's settings."""

import threading
from dataclasses import make_dataclass

from combat.rules.commands.group_turn import PlayGroup
from combat.rules.commands.shared import SHARED_COMMANDS
from combat.rules.engine.game import Game, StateTypes, Wording
from combat.rules.engine.options import Options
from combat.rules.growth import awards, spending
from combat.rules.house_rules.editions import HouseRules
from combat.rules.house_rules.starting_sets import StartingSet
from combat.rules.plain_fudge import building, fudge_points, healing, powers, rolls, turns
from combat.rules.plain_fudge.attacks.attack import Attack
from combat.rules.plain_fudge.conditions import conditions_under
from combat.rules.plain_fudge.group_turn import GroupRules
from combat.rules.plain_fudge.growth import prices_for
from combat.rules.plain_fudge.hooks import Upkeep, WoundRules
from combat.rules.plain_fudge.perception.table import Perception
from combat.rules.plain_fudge.perception.view import View
from combat.rules.plain_fudge.settings.model import Settings
from combat.rules.plain_fudge.settings.set_rules import SetRules
from combat.rules.plain_fudge.sheet import Sheet, sheet_under
from combat.rules.plain_fudge.state import CampaignState, Combatant, Fight
from combat.rules.powers.commands import SetUses

Edition = Game[Combatant, Fight, CampaignState]
STARTING_SETS = (
    StartingSet("combat.rules.plain_fudge", "fantasy", "Swords, spells and monsters"),
    StartingSet("combat.rules.plain_fudge", "modern", "Guns, cars and conspiracies"),
)
_making = threading.Lock()


def _made_for(sheet: type[Sheet]) -> Edition:
    settings, own = sheet.settings, [("sheet", sheet)]
    combatant = make_dataclass("Combatant", own, bases=(Combatant,), frozen=True, kw_only=True)
    return Game(
        key="fudge",
        title="Fudge",
        wording=Wording(tagline="Steffan O'Sullivan's toolkit, with the traits that you choose."),
        ruleset=sheet.ruleset,
        types=StateTypes(
            sheet=sheet, options=Options, combatant=combatant, fight=Fight, campaign=CampaignState
        ),
        commands=(
            *SHARED_COMMANDS,
            *(SetRules, PlayGroup, healing.EndFight, fudge_points.SpendPoint),
            *(building.Add, building.Edit),
            *(turns.Move, rolls.Check, Attack, powers.Use, SetUses),
            *(awards.Award, *spending.COMMANDS),
        ),
        turns=turns.InitiativeOrder(),
        wounds=WoundRules(),
        upkeep=Upkeep(),
        powers=powers.PowerRules(),
        conditions=conditions_under(settings),
        groups=GroupRules(),
        prices=prices_for(sheet.ruleset.ladder),
        perception=Perception,
        view=View,
        ready_made_in="combat.rules.plain_fudge",
        house_rules=HouseRules(
            settings, edition, STARTING_SETS, settings.starting_set, settings.renames()
        ),
    )


def edition(settings: Settings) -> Edition:
    """It is kept on its class of sheet, so that it lasts exactly as long as that does."""
    sheet = sheet_under(settings)
    with _making:
        if sheet.edition is None:
            sheet.edition = _made_for(sheet)
        made: Edition = sheet.edition
        return made


FUDGE = edition(Settings())
