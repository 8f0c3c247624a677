"""Accursed Toys, plugged into the table."""

from combat.rules.commands.group_turn import PlayGroup
from combat.rules.commands.shared import SHARED_COMMANDS
from combat.rules.engine.game import Game, Scale, StateTypes, Wording
from combat.rules.powers.commands import SetUses
from combat.rules.toys import checks, contests, moving, powers
from combat.rules.toys.attacks import attack
from combat.rules.toys.characters import body_parts, building
from combat.rules.toys.characters.sheet import Sheet
from combat.rules.toys.conditions import CONDITIONS
from combat.rules.toys.group_turn import GroupRules
from combat.rules.toys.hooks import MobilityOrder, Upkeep, WoundRules
from combat.rules.toys.perception.table import Perception
from combat.rules.toys.perception.view import View
from combat.rules.toys.repairs import repair as repairs
from combat.rules.toys.ruleset import RULESET
from combat.rules.toys.state import CampaignState, Combatant, Fight, Options

TOYS = Game(
    key="toys",
    title="Accursed Toys",
    wording=Wording(
        tagline="Living toys on a bedroom floor. Two actions a turn, torn seams and quick repairs.",
        heroes="Toys",
    ),
    ruleset=RULESET,
    scale=Scale(units="inches", mat_size=(96, 72), token_size=4, close=4, square=12),
    types=StateTypes(
        sheet=Sheet, options=Options, combatant=Combatant, fight=Fight, campaign=CampaignState
    ),
    commands=(
        *SHARED_COMMANDS,
        PlayGroup,
        *(building.Add, building.Edit, body_parts.GiveWound, body_parts.MoveWound),
        *(moving.Move, checks.Check, contests.Contest, attack.Attack, repairs.Repair),
        *(powers.Use, SetUses),
    ),
    turns=MobilityOrder(),
    wounds=WoundRules(),
    upkeep=Upkeep(),
    powers=powers.PowerRules(),
    conditions=CONDITIONS,
    groups=GroupRules(),
    perception=Perception,
    view=View,
    ready_made_in="combat.rules.toys",
)
