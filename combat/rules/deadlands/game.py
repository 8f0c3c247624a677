"""PHUDGE Deadlands, plugged into the table."""

from combat.rules.commands.group_turn import PlayGroup
from combat.rules.commands.shared import SHARED_COMMANDS
from combat.rules.deadlands import checks, contests, duels, growth, moving, powers
from combat.rules.deadlands.attacks import shooting, striking, weapon_handling
from combat.rules.deadlands.characters import creation
from combat.rules.deadlands.characters.sheet import Sheet
from combat.rules.deadlands.chips import coincidence, fate_chips, second_chances
from combat.rules.deadlands.conditions import CONDITIONS
from combat.rules.deadlands.group_turn import GroupRules
from combat.rules.deadlands.health import damage, medicine
from combat.rules.deadlands.hexes import casting
from combat.rules.deadlands.hooks import CardOrder, Upkeep, WoundRules
from combat.rules.deadlands.initiative import choose_card, complex_actions, deal, holds
from combat.rules.deadlands.perception.table import Perception
from combat.rules.deadlands.perception.view import View
from combat.rules.deadlands.ruleset import RULESET
from combat.rules.deadlands.state import CampaignState, Combatant, Fight, Options
from combat.rules.engine.game import Game, StateTypes, Wording
from combat.rules.powers.commands import SetUses

DEADLANDS = Game(
    key="deadlands",
    title="PHUDGE Deadlands",
    wording=Wording(
        tagline="Six-guns and hexes. Initiative by playing cards, Jokers and interrupts.",
        gm="Marshal",
        heroes="Posse",
    ),
    ruleset=RULESET,
    types=StateTypes(
        sheet=Sheet, options=Options, combatant=Combatant, fight=Fight, campaign=CampaignState
    ),
    commands=(
        *SHARED_COMMANDS,
        PlayGroup,
        *(deal.StartAndDeal, deal.Deal, checks.Check, contests.Contest),
        *(
            choose_card.Keep,
            choose_card.KeepBestForAll,
            choose_card.AlwaysKeepBest,
            choose_card.SetCard,
        ),
        *(holds.Hold, holds.Interrupt, holds.Pass, holds.StepIn, holds.StandingAnswer),
        *(complex_actions.Act, complex_actions.Withdraw, moving.Move, moving.SimpleAction),
        *(
            weapon_handling.Draw,
            weapon_handling.QuickDraw,
            weapon_handling.Reload,
            weapon_handling.PutAway,
            weapon_handling.SetWeapon,
        ),
        *(shooting.Shoot, striking.Strike, damage.LoseWind, damage.Damage, damage.Overrule),
        *(
            medicine.Medicine,
            casting.Cast,
            fate_chips.GiveChip,
            fate_chips.SpendChip,
            fate_chips.TakeBackChips,
        ),
        *(powers.Use, SetUses),
        *(duels.StartDuel, duels.DuelRoll, duels.EndDuel),
        *(second_chances.Reroll, second_chances.UseLuck, coincidence.Coincidence),
        *growth.COMMANDS,
        *(creation.DrawCharacter, creation.CreateCharacter),
    ),
    turns=CardOrder(),
    wounds=WoundRules(),
    upkeep=Upkeep(),
    powers=powers.PowerRules(),
    conditions=CONDITIONS,
    groups=GroupRules(),
    prices=growth.PRICES,
    performer=second_chances.perform,
    perception=Perception,
    view=View,
    ready_made_in="combat.rules.deadlands",
)
